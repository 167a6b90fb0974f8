#pragma once

#include <string>
#include <vector>

#include "liga/league/accounts/accounts.hpp"

// Finds the person whom the organiser means, and merges two records of one person. The errors here may reveal real
// names, so only the organiser may see them.
namespace liga::league {

// Says whether an unknown name may make a new entrant.
enum class NewEntrant { only_without_class_list, wanted };
// Returns the public name under which to submit for `typed`. A site has a class list once any contestant has a real
// name. Throws UsageError, with the nearest name, for an unknown name that may not make an entrant. It also throws if a
// pupil's real name is meant to make one.
std::string name_to_submit_under(Database& database, std::string_view typed, NewEntrant intent);

// Returns the names, each once, of the entrants that have no account and could be given to one.
std::vector<std::string> unowned_entrants(Database& database);

// Makes an entrant the account's, merging it into any that the account has in that league. Call it inside a
// transaction. Throws Refusal as merge_entrants() does.
void give_entrant(Database& database, Entrant entrant, const Account& account);

// Gives the account `into` the entrants, submissions and results of `from`, in every league. `from` is an account,
// which is deleted, or an entrant that has none. `into` keeps its nickname and password, and takes the real name, class
// and student id of `from` where it has none. Either may be named as public_name() allows.
//
// Throws UsageError for an unknown name. Throws Refusal, changing nothing, if `from` is staff or `into` an assistant,
// if their student ids or teams differ, or as merge_entrants() does.
Account merge_people(Database& database, std::string_view from, std::string_view into);

}  // namespace liga::league
