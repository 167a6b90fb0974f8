#pragma once

#include <string>

#include "liga/model/ids.hpp"

namespace liga {

// A program that has been typed into the site's editor and not yet sent. It is a plain value that any thread may use.
struct Draft {
  AccountId account{};
  LeagueId league{};
  std::string origin;  // names what the editor was opened with, and is empty for a blank one
  std::string code;
  std::string filename;  // empty if the language is to be detected
  bool try_only = false;
  Time saved_at;
  std::string writer;  // names the open editor that saved it, since an account may have several
};

}  // namespace liga
