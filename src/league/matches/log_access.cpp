#include "liga/league/matches/log_access.hpp"

#include <algorithm>
#include <vector>

#include "liga/admission/reading/upload.hpp"
#include "liga/games/match_log.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/store/matches.hpp"
#include "liga/store/series.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

using Extent = LogAccess::Extent;

// A house bot's source is public, also where the organiser has entered it under a name of its own.
bool is_house_bot(Database& database, const games::Game& game, const SeatedEntrant& seat) {
  const Entrant entrant = store::entrant(database, seat.entrant);
  if (entrant.status == Entrant::Status::house) return true;
  if (entrant.is_owned()) return false;
  const std::optional<Digest> upload = store::submission(database, seat.submission).upload;
  return std::ranges::any_of(game.house_bots, [&](const games::HouseBot& bot) {
    return upload == admission::Upload::of(bot).content.digest();
  });
}

bool is_own(Database& database, const std::optional<Account>& reader, const SeatedEntrant& seat) {
  return reader && store::entrant(database, seat.entrant).belongs_to(reader->id);
}

bool is_whole_for(Database& database, const std::optional<Account>& reader, const ListedMatch& match) {
  if (match.kind == Series::Kind::round) return true;
  const League league = league_by_id(database, store::series(database, match.series).league);
  if (league.settings.word("ladder_logs") == "open" || may(reader, Right::read_work, league.id)) return true;
  return std::ranges::all_of(match.seats, [&](const SeatedEntrant& seat) {
    return is_own(database, reader, seat) || is_house_bot(database, game_of(database, league), seat);
  });
}

bool shows_every_card(Database& database, const ListedMatch& match) {
  const Series series = store::series(database, match.series);
  return game_of(database, series).table(series.settings).shows_every_card;
}

// A leg with a fault is the one that its owner needs most.
MatchId leg_to_show(Database& database, FixtureId fixture, std::size_t place) {
  const std::vector<MatchId> legs = store::legs_of(database, fixture);
  const auto faulted = std::ranges::find_if(legs, [&](MatchId leg) {
    const auto stored = find_match(database, leg);
    return stored && stored->listed.result.bots.at(place).fault;
  });
  return faulted != legs.end() ? *faulted : legs.at(0);
}

void refuse_other_leg(const LogAccess& access) {
  if (access.shown_leg) throw Forbidden(Message{"log.other_leg", {{"match", number_of(*access.shown_leg)}}});
}

}  // namespace

std::optional<std::size_t> own_place(Database& database, const Account& account, const ListedMatch& match) {
  for (std::size_t place = 0; place < match.seats.size(); ++place) {
    if (store::entrant(database, match.seats[place].entrant).belongs_to(account.id)) return place;
  }
  return std::nullopt;
}

LogAccess access_to(Database& database, const std::optional<Account>& reader, const ListedMatch& match) {
  const auto place = reader ? own_place(database, *reader, match) : std::nullopt;
  if (is_whole_for(database, reader, match)) return {Extent::whole, place};
  if (!place) return {Extent::none};
  if (shows_every_card(database, match)) return {Extent::own_seat, place};
  const MatchId shown = leg_to_show(database, match.fixture, *place);
  return shown == match.id ? LogAccess{Extent::own_seat, place} : LogAccess{Extent::other_leg, place, shown};
}

ListedMatch result_for(Database& database, const std::optional<Account>& reader, ListedMatch match) {
  std::vector<BotResult>& bots = match.result.bots;
  const auto has_fault = [](const BotResult& bot) { return bot.fault.has_value(); };
  if (std::ranges::none_of(bots, has_fault) || is_whole_for(database, reader, match)) return match;
  for (std::size_t place = 0; place < bots.size(); ++place) {
    if (auto& fault = bots[place].fault; fault && !is_own(database, reader, match.seats[place]))
      fault->message = {"log.fault_kept_back"};
  }
  return match;
}

void expect_own_files_open(Database& database, const Account& account, const ListedMatch& match) {
  refuse_other_leg(access_to(database, account, match));
}

std::string own_view_of(Database& database, const std::optional<Account>& reader, const StoredMatch& stored) {
  const LogAccess access = access_to(database, reader, stored.listed);
  refuse_other_leg(access);
  if (!access.place) throw Forbidden(Message{"log.kept_back"});
  Match seen = stored.match;
  seen.result = result_for(database, reader, stored.listed).result;
  return games::write_view(game_of(database, seen.game), seen, *access.place);
}

}  // namespace liga::league
