#pragma once

#include <string>
#include <vector>

#include "liga/league/accounts/accounts.hpp"

// Finding the person whom the organiser means, and making one person of two. The errors here may give real names, so
// they are for the organiser's eyes.
namespace liga::league {

// The same whichever way round a person's names are written.
std::string person_key(std::string_view real_name);
// The same in any case, and whether or not a spreadsheet has dropped leading zeros or added ".0".
std::string student_id_key(std::string_view id);

// The nickname of whoever has this real name or student id, so that it is not made public. Any other name, and one that
// is public already, is given back. Throws UsageError for namesakes.
std::string public_name(Database& database, std::string_view typed);

// Whether a name that nobody has is meant to make an entrant.
enum class NewEntrant { unless_class_list, wanted };
// The public name under which to submit for `typed`. There is a class list once any contestant has a real name. Throws
// UsageError, with the nearest name, for an unknown one that may not make an entrant, and for a pupil's real name that
// was meant to make one.
std::string name_to_submit_under(Database& database, std::string_view typed, NewEntrant intent);

// The names, each once, of the entrants that have no account and could be given to one.
std::vector<std::string> unowned_entrants(Database& database);

// Gives the account `into` the entrants, submissions and results of `from`, in every league. `from` is an account,
// which is deleted, or an entrant that has none. `into` keeps its nickname and password, and takes the real name, class
// and student id of `from` where it has none. Either may be named as public_name() allows.
//
// Throws UsageError for an unknown name. Throws Refusal, changing nothing, if `from` is an organiser, if their student
// ids differ, or as merge_entrants() does.
Account merge_people(Database& database, std::string_view from, std::string_view into);

}  // namespace liga::league
