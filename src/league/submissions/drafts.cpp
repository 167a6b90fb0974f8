#include "liga/league/submissions/drafts.hpp"

#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/drafts.hpp"

namespace liga::league {
namespace {

bool may_replace(Database& database, const Draft& draft, std::string_view base) {
  const auto stored = store::find_draft(database, draft.account, draft.league, draft.origin);
  return !stored || stored->writer == draft.writer || revision_of(stored) == base || stored->code == draft.code;
}

}  // namespace
namespace {

constexpr std::int64_t kMostDrafts = 10;

}  // namespace

std::string revision_of(const std::optional<Draft>& draft) { return draft ? Digest::of(draft->code).hex() : ""; }

bool save_draft(Database& database, const Draft& draft, std::string_view base) {
  if (draft.code.size() + draft.origin.size() + draft.filename.size() + draft.writer.size() > kLargestDraft)
    throw UsageError(Message{"draft.too_large", {{"most", std::int64_t{kLargestDraft / kKiB}}}});
  Transaction transaction(database);
  if (!may_replace(database, draft, base)) return false;
  if (trim(draft.code).empty()) {
    store::delete_draft(database, draft.account, draft.league, draft.origin);
  } else {
    store::put_draft(database, draft, kMostDrafts);
  }
  transaction.commit();
  return true;
}

void discard_draft(Database& database, const Draft& sent, std::string_view base) {
  if (may_replace(database, sent, base)) store::delete_draft(database, sent.account, sent.league, sent.origin);
}

std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin) {
  return store::find_draft(database, account, league, origin);
}

}  // namespace liga::league
