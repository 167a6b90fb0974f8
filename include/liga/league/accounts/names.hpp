#pragma once

#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/league/leagues/members.hpp"
#include "liga/model/account.hpp"

// Compares and looks up the names of people and classes. The rules in leagues/leagues.hpp apply.
namespace liga::league {

// Returns a key that is the same whichever way round a person's names are written.
std::string person_key(std::string_view real_name);
// Returns a key that is the same in any letter case, and if a spreadsheet has dropped leading zeros or added ".0".
std::string student_id_key(std::string_view id);
// Does what clean_name() does, but accepts blank text.
std::string clean_unless_empty(const std::string& text, const char* what);

// Returns the entrants of this name in every league.
std::vector<Entrant> entrants_called(Database& database, std::string_view name);
// Returns whether an account, or an entrant of any league, has this name.
bool is_name_taken(Database& database, std::string_view name);
// Returns the nickname of whoever has this real name or student id, so that neither is made public. Any other name, or
// one that is public already, is returned unchanged. Throws UsageError if several people have the name.
std::string public_name(Database& database, std::string_view typed);

// Pupils choose nicknames and the names of teams, so one may be another pupil's real name or student id. Throws
// UsageError if `name` is such a choice, and none of `people`, whom it also names, goes by it.
void expect_unambiguous(Database& database, std::string_view name, const std::vector<Account>& people);

}  // namespace liga::league
