#include "liga/league/log_access.hpp"

#include <algorithm>

#include "liga/games/match_log.hpp"
#include "liga/league/contestant.hpp"
#include "liga/league/rounds.hpp"

namespace liga::league {
namespace {

// A round that counts has since frozen its submissions, so what the log gives away can no longer be used against them.
bool is_open_to_all(Database& database, const League& league, const Listed& match) {
  if (match.kind == Series::Kind::round || league.settings.word("ladder_logs") == "open") return true;
  return std::ranges::any_of(rounds_of(database, league.id), [&](const Series& round) {
    return !round.friendly && round.started_at > match.played_at && round.stands();
  });
}

}  // namespace

std::optional<std::size_t> own_place(Database& database, const Account& account, const Listed& match) {
  for (std::size_t place = 0; place < match.seats.size(); ++place) {
    if (store::entrant(database, match.seats[place].entrant).account == account.id) return place;
  }
  return std::nullopt;
}

bool may_replay(Database& database, const std::optional<Account>& reader, const Listed& match) {
  return (reader && reader->organises()) ||
         is_open_to_all(database, league_with(database, store::series(database, match.series).league), match);
}

std::string log_for(Database& database, const std::optional<Account>& reader, const StoredMatch& stored) {
  const auto rules = games::named(stored.match.game).rules(stored.match.rules);
  if (may_replay(database, reader, stored.listed)) {
    std::string text;
    games::write_log(*rules, stored.match, games::StandardError::leave_out,
                     [&](std::string_view lines) { text += lines; });
    return text;
  }
  const auto place = reader ? own_place(database, *reader, stored.listed) : std::nullopt;
  if (!place) throw Forbidden(Message{"log.kept_back"});
  return games::write_view(*rules, stored.match, *place);
}

}  // namespace liga::league
