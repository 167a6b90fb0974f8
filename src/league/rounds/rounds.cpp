#include "liga/league/rounds/rounds.hpp"

#include <fmt/core.h>

#include "formats/format.hpp"
#include "leagues/playable_settings.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

// Stores a change to a round that may alter what the season adds up.
void save_round(Database& database, const Series& round) {
  store::update_series(database, round);
  export_season(database, round.league);
}

void note_round(Database& database, const Series& round, const char* code, DoneBy by = DoneBy::actor) {
  note_in_history(database, {round.league, {code, {{"round", round.number}}}}, by);
}

void end_by_decision(Database& database, Series round, Series::Status status) {
  if (std::exchange(round.status, status) != status)
    note_round(database, round,
               status == Series::Status::annulled ? "history.round_annulled" : "history.round_cancelled");
  round.ended_at = round.ended_at.value_or(time_now());
  save_round(database, round);
}

// Returns whether house bots take the seats that entrants leave empty.
bool fills_tables(const games::Game& game, const Settings& settings) {
  return seats_in(game, settings) > 2 && (game.fewest_entrants(settings) > 2 || settings.word("fill") == "house");
}

Settings with_cup(Settings settings, const CupChoice& cup) {
  settings.set("pairing", cup.pairing());
  if (cup.top) settings.set("cup_top", *cup.top);
  return settings;
}

Series new_round(Database& database, const League& league, const RoundOptions& options) {
  const SecretKey secret = options.seed ? SecretKey::from_seed(*options.seed) : SecretKey::random();
  Series round{.league = league.id,
               .status = Series::Status::waiting,
               .game_version = league.game.version,
               .settings = league.settings,
               .friendly = options.friendly,
               .secret = secret,
               .commitment = secret.commitment(),
               .has_chosen_secret = options.seed.has_value(),
               .last_submission = store::newest_submission_id(database),
               .started_at = time_now()};
  if (options.cup)
    round.settings =
        options.scheduled ? with_cup(league.settings, *options.cup) : cup_settings(database, league, *options.cup);
  if (options.repeat)
    round.settings.assign(setting_definitions(game_of(database, league)), {fmt::format("repeat={}", *options.repeat)});
  round.repeat = round.settings.number("repeat");
  for (const Series& earlier : rounds_of(database, league.id)) {
    if (earlier.secret == round.secret) throw Refusal(Message{"round.seed_used", {{"round", earlier.number}}});
  }
  return round;
}

}  // namespace

Settings cup_settings(Database& database, const League& league, const CupChoice& cup) {
  if (cup.top) (void)Setting{.name = "top", .least = 2, .most = kMostInCup}.parse(std::to_string(*cup.top));
  Settings settings = with_cup(league.settings, cup);
  expect_playable(game_of(database, league), settings);
  return settings;
}

Series start_round(Database& database, LeagueId league, const RoundOptions& options) {
  Transaction transaction(database);
  const League whole = league_by_id(database, league);
  expect_not_archived(whole);
  Series round = new_round(database, whole, options);
  store::add_series(database, round);
  const std::vector<SeatedEntrant> field = programs_in_play(database, league);
  for (const SeatedEntrant& seat : field) store::put_entry(database, round.id, {seat.entrant, seat.submission});
  const std::int64_t ready = std::ssize(field);
  const games::Game& game = game_of(database, whole);
  const bool may_start = ready + std::ssize(store::undecided_submissions(database)) >= 2;
  if (may_start && fills_tables(game, round.settings) &&
      (ready < seats_in(game, round.settings) || format_of(round.settings).is_knock_out())) {
    for (const games::HouseBot& bot : game.house_bots) {
      const SeatedEntrant seat = house_seating(database, whole, bot.name);
      store::put_entry(database, round.id, {seat.entrant, seat.submission});
    }
  }
  advance_rounds(database);
  round = store::series(database, round.id);
  if (!round.open() && !options.scheduled) {
    const std::int64_t fewest = game.house_bots.empty() ? game.fewest_entrants(round.settings) : 2;
    throw Refusal(Message{fewest > 2 ? "round.short_table" : "round.too_few", {{"count", ready}, {"fewest", fewest}}});
  }
  note_round(database, round, "history.round_started", options.scheduled ? DoneBy::liga : DoneBy::actor);
  transaction.commit();
  return round;
}

std::map<EntrantId, std::int64_t> byes_in(Database& database, SeriesId round) {
  std::map<EntrantId, std::int64_t> byes;
  for (const store::RoundEntry& entry : store::entries(database, round)) {
    if (entry.bye_points) byes[entry.entrant] = *entry.bye_points;
  }
  return byes;
}

std::vector<Series> rounds_of(Database& database, LeagueId league) {
  return store::series_of(database, league, Series::Kind::round);
}

Series round_numbered(Database& database, LeagueId league, std::int64_t number) {
  std::vector<Series> all = rounds_of(database, league);
  if (number >= 1 && number <= std::ssize(all)) return std::move(all[number - 1]);
  throw UsageError(
      Message{all.empty() ? "round.none" : "round.missing", {{"round", number}, {"last", std::ssize(all)}}});
}

void cancel_round(Database& database, SeriesId round) {
  Transaction transaction(database);
  const Series found = store::series(database, round);
  if (!found.open()) {
    throw Refusal(Message{found.status == Series::Status::finished ? "round.finished" : "round.closed",
                          {{"round", found.number}, {"status", std::string(name_of(found.status))}}});
  }
  end_by_decision(database, found, Series::Status::cancelled);
  transaction.commit();
}

void annul_round(Database& database, SeriesId round) {
  Transaction transaction(database);
  end_by_decision(database, store::series(database, round), Series::Status::annulled);
  transaction.commit();
}

void restore_round(Database& database, SeriesId id) {
  Transaction transaction(database);
  Series round = store::series(database, id);
  if (round.planned == 0 && !round.open()) throw Refusal(Message{"round.never_drawn", {{"round", round.number}}});
  if (!round.open() && !round.stands()) {
    const bool has_more = round.played + round.set_aside < store::last_fixture_drawn(database, id) ||
                          (round.set_aside == 0 && round.played < round.planned);
    if (has_more) expect_not_archived(store::league(database, round.league));
    round.status = has_more ? Series::Status::playing : Series::Status::finished;
    if (has_more) round.ended_at.reset();
    note_round(database, round, "history.round_restored");
  }
  save_round(database, round);
  advance_rounds(database);
  transaction.commit();
}

void accept_incomplete_round(Database& database, SeriesId id) {
  Transaction transaction(database);
  Series round = store::series(database, id);
  if (!round.is_incomplete()) throw Refusal(Message{"round.not_incomplete", {{"round", round.number}}});
  if (!std::exchange(round.counts_incomplete, true)) note_round(database, round, "history.round_accepted");
  save_round(database, round);
  transaction.commit();
}

std::int64_t retry_set_aside(Database& database, SeriesId series) {
  Transaction transaction(database);
  Series found = store::series(database, series);
  if (!found.stands() || found.set_aside == 0) return 0;
  expect_not_archived(store::league(database, found.league));
  store::retry_fixtures(database, series);
  found.status = Series::Status::playing;
  found.ended_at.reset();
  save_round(database, found);
  if (found.kind == Series::Kind::round) note_round(database, found, "history.round_retried");
  transaction.commit();
  return found.set_aside;
}

std::optional<SecretKey> published_secret(const Series& round) { return round.open() ? std::nullopt : round.secret; }

}  // namespace liga::league
