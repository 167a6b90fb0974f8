#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/league/accounts/accounts.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/submission.hpp"

namespace liga::league {

// An account with the password that it has just been given. Only a hash of that is stored.
struct Enrolled {
  Account account;
  std::string password;
};

// Is given new passwords before they are stored. If it throws, nothing is.
using PasswordReceiver = std::function<void(const std::vector<Enrolled>&)>;

std::string csv_of(const std::vector<Enrolled>& enrolled);

// Those whose passwords still work, with their accounts as they now are.
std::vector<Enrolled> still_valid(Database& database, std::vector<Enrolled> enrolled);

// How a contestant stands in one league.
struct RollEntry {
  Account account;
  std::optional<Entrant> entrant;
  SubmissionCounts sent;
  std::optional<Standing> standing;  // in the season
  bool has_namesake = false;         // perhaps the same pupil, who was imported and signed up too
};

// Equal for "3b", "3B" and "3 b".
std::string class_key(std::string_view name);
// Each class once, in order.
std::vector<std::string> class_names(Database& database);

// In order of creation. In these three, an empty class means all.
std::vector<RollEntry> class_roll(Database& database, LeagueId league, std::string_view school_class);
// For a sheet of first passwords that was lost: new ones, for those who have not chosen their own and are not disabled.
void renew_first_passwords(Database& database, std::string_view school_class, const PasswordReceiver& hand_over);
// For marking. It has a last column of student ids if anyone in it has one.
std::string csv_of_class(Database& database, LeagueId league, std::string_view school_class);

}  // namespace liga::league
