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

// Returns the text by which an editor names the draft that it has read. It is empty if there is no draft.
std::string revision_of(const std::optional<Draft>& draft);

// Stores a draft in place of the one of the same origin. Blank code deletes that one. An account keeps its ten newest.
// Returns false, and changes nothing, unless the writer saved the stored one or has read it as the revision `base`, or
// the two have the same code. Throws UsageError if the draft is over kLargestDraft.
bool save_draft(Database& database, const Draft& draft, std::string_view base);
// Deletes the draft that save_draft() would replace with `sent`, if there is one.
void discard_draft(Database& database, const Draft& sent, std::string_view base);
// Returns the draft of this origin, or with no origin the newest one.
std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin);

}  // namespace liga::league
