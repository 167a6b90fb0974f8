#include "liga/league/ladder/practice.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

SeatedEntrant seating_of(Database& database, const League& league, std::string_view opponent) {
  if (opponent.starts_with(games::kHousePrefix)) return house_seating(database, league, opponent);
  for (const games::HouseBot& bot : game_of(database, league).house_bots) {
    if (bot.name == opponent && !store::find_entrant(database, league.id, opponent))
      throw UsageError(did_you_mean("entrant", opponent, bot.full_name()));
  }
  const Entrant entrant = entrant_named(database, league.id, opponent);
  if (!entrant.current || entrant.status != Entrant::Status::active)
    throw Refusal(Message{"entrant.no_program", {{"name", entrant.name}}});
  return {entrant.id, *entrant.current};
}

}  // namespace

FixtureId queue_practice(Database& database, SubmissionId own, std::string_view opponent) {
  Transaction transaction(database);
  const Entrant entrant = store::entrant(database, admitted_submission(database, own).entrant);
  const League league = league_by_id(database, entrant.league);
  expect_not_archived(league);
  const games::Game& game = game_of(database, league);
  std::vector<SeatedEntrant> seats = {{entrant.id, own}, seating_of(database, league, opponent)};
  fill_with_house_bots(database, league, seats, seats_in(game, league.settings));
  // In a game with no house bots, the opponent takes every other seat.
  seats.resize(seats_in(game, league.settings), seats[1]);
  const FixtureId fixture =
      store::queue_fixture(database, present_series(database, league.id, Series::Kind::practice).id, entrant.id, seats);
  transaction.commit();
  return fixture;
}

std::int64_t ask_for_practice(Database& database, const Account& account, const League& league,
                              std::optional<SubmissionId> own, std::string_view opponent) {
  Transaction transaction(database);
  const auto entrant = entrant_of(database, account, league.id);
  if (!entrant || (!own && !entrant->current)) throw Refusal(Message{"submission.none"});
  expect_in_play(*entrant);
  const auto submission = store::find_submission(database, own ? *own : *entrant->current);
  if (!submission || submission->entrant != entrant->id) throw Forbidden(Message{"submission.not_yours"});

  const SeriesId practice = present_series(database, league.id, Series::Kind::practice).id;
  if (store::count_waiting(database, entrant->id, practice) >= kMostPracticeWaiting)
    throw QuotaExceeded({"quota.practice_waiting", {{"count", kMostPracticeWaiting}}}, kShortWait);
  // The practice that each upload gets automatically does not count against the quota.
  const Time since = time_now() - kDay;
  const auto free_uploads =
      std::ranges::count_if(store::submissions_of(database, entrant->id), [&](const Submission& sent) {
        return sent.wants_practice && sent.program &&
               sent.submitted_at >= std::max(since, store::series(database, practice).started_at);
      });
  const std::int64_t quota = league.settings.number("daily_practice");
  if (store::count_queued_since(database, entrant->id, practice, since) -
          free_uploads * std::ssize(game_of(database, league).first_opponents) >=
      quota) {
    throw QuotaExceeded({"quota.practice", {{"most", quota}}}, std::chrono::hours(1));
  }
  const std::int64_t number = store::number_in_series(database, queue_practice(database, submission->id, opponent));
  transaction.commit();
  return number;
}

std::int64_t practice_waiting(Database& database, const Entrant& entrant) {
  return store::count_waiting(database, entrant.id,
                              present_series(database, entrant.league, Series::Kind::practice).id);
}

}  // namespace liga::league
