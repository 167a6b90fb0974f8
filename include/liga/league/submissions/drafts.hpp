#pragma once

#include <optional>
#include <string_view>

#include "liga/core/bytes.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/draft.hpp"

// The drafts of the site's editor. They are stored with the account and not in the browser, since school computers are
// shared. Only their author sees them, and they are deleted with the account or the league.
namespace liga::league {

constexpr std::size_t kLargestDraft = 512 * kKiB;

// Stores a draft in place of the one of the same origin. Blank code deletes that one. An account keeps its ten newest.
// Throws UsageError if the draft is over kLargestDraft.
void save_draft(Database& database, const Draft& draft);
// Returns the draft of this origin, or with no origin the newest one.
std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin);
void discard_draft(Database& database, AccountId account, LeagueId league, std::string_view origin);

}  // namespace liga::league
