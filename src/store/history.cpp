#include "liga/store/history.hpp"

#include "query.hpp"

namespace liga::store {

void add_to_history(Database& database, const HistoryEntry& entry) {
  const Actor& actor = entry.actor;
  // An organiser's account may be gone by the time that its own change is stored.
  execute(database, "insert into history values (null, ?, ?, ?, ?, (select id from accounts where id = ?), ?, ?, ?)",
          entry.league, entry.at, actor.kind, actor.kind == Actor::Kind::contestant ? "" : actor.name, actor.account,
          std::vector{entry.what}, entry.account, entry.entrant);
}

std::vector<HistoryEntry> history(Database& database, LeagueId league, std::int64_t before, std::int64_t most) {
  const auto from_row = [](Query& row) {
    HistoryEntry entry;
    row.read(entry.id, entry.league, entry.at, entry.actor.kind, entry.actor.name, entry.actor.account);
    entry.what = row.get<std::vector<Message>>().at(0);
    const auto name = row.get<std::optional<std::string>>();
    entry.what.arguments.push_back({"name", name ? verbatim(*name) : Message{"history.deleted"}});
    return entry;
  };
  return rows(database, from_row, R"(
      select h.id, h.league_id, h.at, h.actor_kind, ifnull(actor.name, h.actor_name), h.actor_id, h.what,
             coalesce(a.name, e.name)
      from history h
      left join accounts actor on actor.id = h.actor_id
      left join accounts a on a.id = h.account_id
      left join entrants e on e.id = h.entrant_id
      where ifnull(h.league_id, ?1) = ?1 and h.id < ?2 order by h.id desc limit ?3)",
              league, before, most);
}

}  // namespace liga::store
