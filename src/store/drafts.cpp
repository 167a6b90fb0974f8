#include "liga/store/drafts.hpp"

#include "query.hpp"

namespace liga::store {

void put_draft(Database& database, const Draft& draft, std::int64_t most) {
  execute(database, "insert or replace into drafts values (?, ?, ?, ?, ?, ?, ?, ?)", draft.account, draft.league,
          draft.origin, draft.code, draft.filename, draft.try_only, draft.saved_at, draft.writer);
  execute(database, R"(
      delete from drafts where rowid in (
        select rowid from drafts where account_id = ? order by saved_at desc limit -1 offset ?))",
          draft.account, most);
}

std::optional<Draft> find_draft(Database& database, AccountId account, LeagueId league,
                                std::optional<std::string_view> origin) {
  const auto from_row = into_fields(&Draft::account, &Draft::league, &Draft::origin, &Draft::code, &Draft::filename,
                                    &Draft::try_only, &Draft::saved_at, &Draft::writer);
  return first_of(rows(database, from_row, R"(
      select * from drafts where account_id = ? and league_id = ? and origin = ifnull(?, origin)
      order by saved_at desc limit 1)",
                       account, league, origin));
}

void delete_draft(Database& database, AccountId account, LeagueId league, std::string_view origin) {
  execute(database, "delete from drafts where account_id = ? and league_id = ? and origin = ?", account, league,
          origin);
}

void move_drafts(Database& database, AccountId from, AccountId into) {
  execute(database, "update or ignore drafts set account_id = ? where account_id = ?", into, from);
}

}  // namespace liga::store
