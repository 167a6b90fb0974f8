#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/core/files.hpp"
#include "plan.hpp"

namespace liga::sandbox {

// What becomes of a system call.
enum class Treatment {
  allow,
  pretend,  // it returns 0 and does nothing
  refuse,   // it fails with EACCES
  forbid,   // it ends the tree, which is told which call it was
  memory,   // it ends the tree for asking for more than all its memory
};

struct CallRule {
  Treatment treatment = Treatment::allow;
  std::string text;  // as config/sandbox.jsonc explains it
};

// One entry of config/sandbox.jsonc.
struct Profile {
  std::string name;
  Root root = Root::empty;
  bool proc = false;
  bool forks = false;
  bool copy = false;
  std::vector<fs::path> shown;
  std::vector<CallRule> rules;
};

// All of them, read once. Throws UsageError, naming the place, for a fault in the file.
const std::map<std::string, Profile>& profiles();
const Profile& profile_named(const std::string& name);

}  // namespace liga::sandbox
