#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/league/accounts/accounts.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/submission.hpp"

namespace liga::league {

// An account with the password that it has just been given. Only the password's hash is stored.
struct IssuedPassword {
  Account account;
  std::string password;
};

// Receives new passwords before they are stored. If it throws, none of them is stored.
using PasswordReceiver = std::function<void(const std::vector<IssuedPassword>&)>;

// In any locale, this file and that of a class roll can be imported as a class list.
std::string csv_of(const std::vector<IssuedPassword>& enrolled, Locale locale);

// Returns the accounts whose passwords still work, with their present names and classes.
std::vector<IssuedPassword> still_valid(Database& database, const std::vector<IssuedPassword>& enrolled);

// One contestant's progress in one league.
struct RollEntry {
  Account account;
  std::optional<Entrant> entrant;
  SubmissionCounts sent;
  std::optional<Standing> standing;  // in the season
  bool has_namesake = false;         // another account has the name, perhaps because the pupil also signed up
};

// Returns the name of each class once, in alphabetical order.
std::vector<std::string> class_names(Database& database);

// Lists a class in order of creation. For these functions, an empty `school_class` means every class.
std::vector<RollEntry> class_roll(Database& database, LeagueId league, std::string_view school_class);
// Leaves out the pupils whom `reader` may not see: an assistant sees only the league's members.
std::vector<RollEntry> class_roll(Database& database, const League& league, std::string_view school_class,
                                  const Account& reader);
// Replaces a lost sheet of first passwords. It skips accounts that are disabled or have chosen their own password.
void renew_first_passwords(Database& database, std::string_view school_class, const PasswordReceiver& hand_over);
// Returns the class's results for marking. The last column holds student ids, if anyone in the class has one.
std::string csv_of(const std::vector<RollEntry>& roll, Locale locale);

// Returns whether a pupil is a member of the league, or entered it while they were one.
bool takes_part(const League& league, const RollEntry& pupil);

}  // namespace liga::league
