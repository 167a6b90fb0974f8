#pragma once

#include <optional>
#include <string_view>

#include "liga/model/draft.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Adds the draft, or replaces the one of the same origin, and then keeps only the account's newest `most`.
void put_draft(Database& database, const Draft& draft, std::int64_t most);
// Returns the draft of this origin, or with no origin the newest one.
std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin);
void delete_draft(Database& database, AccountId account, LeagueId league, std::string_view origin);
// Gives `into` the drafts of `from`, apart from those whose origin it has a draft of.
void move_drafts(Database& database, AccountId from, AccountId into);

}  // namespace liga::store
