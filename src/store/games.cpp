#include "liga/store/games.hpp"

#include <nlohmann/json.hpp>

#include "compression.hpp"
#include "liga/model/json.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

std::vector<StoredGame> select_games(Database& database, const std::string& clause, const auto&... values) {
  return rows(database, into_fields(&StoredGame::name, &StoredGame::version, &StoredGame::judge, &StoredGame::added_at),
              "select name, version, judge, added_at from games " + clause, values...);
}

}  // namespace

void put_game(Database& database, const StoredGame& game) {
  execute(database, R"(
      insert into games values (?, ?, ?, (select ifnull(max(place), 0) + 1 from games), ?)
      on conflict (version) do update set judge = excluded.judge, place = excluded.place, added_at = excluded.added_at)",
          game.version, game.name, game.judge, game.added_at);
}

std::vector<StoredGame> games(Database& database) { return select_games(database, "order by place"); }

std::optional<StoredGame> find_game(Database& database, const Digest& version) {
  return first_of(select_games(database, "where version = ?", version));
}

void delete_game(Database& database, std::string_view name) {
  execute(database, "delete from games where name = ?", name);
}

void put_judge_failure(Database& database, LeagueId league, const StoredJudgeFailure& stored) {
  const auto& [cause, standard_error, input] = stored.failure;
  // The league may have been deleted while its fixture was in play.
  execute(database, R"(
      insert or replace into judge_failures
      select l.id, g.version, ?3, ?4, ?5, ?6 from leagues l join games g on g.name = l.game
      where l.id = ?1 and g.version = ?2)",
          league, stored.version, dump(json_of(cause)), Binary{compress(standard_error)}, Binary{compress(input)},
          time_now());
}

std::optional<StoredJudgeFailure> find_judge_failure(Database& database, LeagueId league) {
  Query row(database, "select version, cause, standard_error, input from judge_failures where league_id = ?", league);
  if (!row.next()) return std::nullopt;
  StoredJudgeFailure stored;
  row.read(stored.version);
  stored.failure.cause = message_from(parse_json(row.get<std::string>()));
  stored.failure.standard_error = decompress(row.get<std::string>());
  stored.failure.input = decompress(row.get<std::string>());
  return stored;
}

std::optional<Message> cause_of_judge_failure(Database& database, LeagueId league) {
  const auto cause =
      first_of(column<std::string>(database, "select cause from judge_failures where league_id = ?", league));
  return cause ? std::optional(message_from(parse_json(*cause))) : std::nullopt;
}

void delete_judge_failure(Database& database, LeagueId league) {
  execute(database, "delete from judge_failures where league_id = ?", league);
}

}  // namespace liga::store
