#include "liga/league/submissions/drafts.hpp"

#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/drafts.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostDrafts = 10;

}  // namespace

void save_draft(Database& database, const Draft& draft) {
  if (draft.code.size() + draft.origin.size() + draft.filename.size() > kLargestDraft)
    throw UsageError(Message{"draft.too_large", {{"most", std::int64_t{kLargestDraft / kKiB}}}});
  if (trim(draft.code).empty()) return discard_draft(database, draft.account, draft.league, draft.origin);
  Transaction transaction(database);
  store::put_draft(database, draft, kMostDrafts);
  transaction.commit();
}

std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin) {
  return store::find_draft(database, account, league, origin);
}

void discard_draft(Database& database, AccountId account, LeagueId league, std::string_view origin) {
  store::delete_draft(database, account, league, origin);
}

}  // namespace liga::league
