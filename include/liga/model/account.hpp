#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "liga/model/ids.hpp"

namespace liga {

struct Account {
  enum class Role { contestant, organiser };

  AccountId id{};
  std::string name;  // the public nickname
  Role role = Role::contestant;
  std::string password_hash;
  std::string real_name;  // these three are for the organiser alone, and may be empty
  std::string school_class;
  std::string student_id;
  bool own_password = false;  // its owner chose the password, rather than being given it
  bool disabled = false;

  [[nodiscard]] bool organises() const { return role == Role::organiser; }
};

inline constexpr std::array<std::string_view, 2> kRoleNames = {"contestant", "organiser"};
constexpr std::string_view name_of(Account::Role value) { return kRoleNames[static_cast<std::size_t>(value)]; }

// A token signs in either a script or a browser.
enum class TokenFor { script, session };

}  // namespace liga
