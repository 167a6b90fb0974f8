#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/ids.hpp"

namespace liga {

// A copy of the stored row of a person who can sign in. It is a plain value that any thread may use.
struct Account {
  enum class Role { contestant, assistant, organiser };

  AccountId id{};
  std::string name;  // the public nickname
  Role role = Role::contestant;
  std::string password_hash;
  std::string real_name;  // this and the next two may be empty, and only staff see them
  std::string school_class;
  std::string student_id;
  std::string former_names;   // the keys of the nicknames from which it was renamed, each followed by a tab
  bool own_password = false;  // the account's owner chose the password, and was not given it
  bool disabled = false;
  std::vector<LeagueId> assisted{};  // the leagues that an assistant helps with

  [[nodiscard]] bool organises() const { return role == Role::organiser; }
  [[nodiscard]] bool is_staff() const { return role != Role::contestant; }
};

inline constexpr std::array<std::string_view, 3> kRoleNames = {"contestant", "assistant", "organiser"};
constexpr std::string_view name_of(Account::Role value) { return kRoleNames[static_cast<std::size_t>(value)]; }

// A token signs in either a script or a browser.
enum class TokenFor { script, session };

}  // namespace liga
