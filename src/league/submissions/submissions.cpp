#include "liga/league/submissions.hpp"

#include "ladder/ladder.hpp"
#include "liga/core/text.hpp"
#include "liga/league/schedules.hpp"
#include "liga/league/standings.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/fixtures.hpp"
#include "submissions/house.hpp"

namespace liga::league {
namespace {

using store::Transaction;

store::Seating seating_of(Database& database, const League& league, std::string_view opponent) {
  if (opponent.starts_with(games::kHouse)) return house_seating(database, league, opponent);
  for (const games::HouseBot& bot : games::named(league.game).house_bots) {
    if (bot.name == opponent && !store::find_entrant(database, league.id, opponent))
      throw UsageError(mistaken_for("entrant", opponent, bot.full_name()));
  }
  const Entrant entrant = entrant_named(database, league.id, opponent);
  if (!entrant.current || entrant.status != Entrant::Status::active)
    throw Refusal(Message{"entrant.no_program", {{"name", entrant.name}}});
  return {entrant.id, *entrant.current};
}

Submission admitted(Database& database, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  if (!submission) throw UsageError(Message{"submission.missing", {{"id", number_of(id)}}});
  if (submission->status != Submission::Status::admitted || !submission->program) {
    throw Refusal(Message{"submission.not_admitted", {{"id", number_of(id)}}});
  }
  return std::move(*submission);
}

}  // namespace

SubmissionId submit(Database& database, EntrantId entrant, const admission::Upload& upload, const store::Blob& blob,
                    Sending sending) {
  Transaction transaction(database);
  const Time now = time_now();
  const League league = league_with(database, store::entrant(database, entrant).league);
  expect_not_archived(league);
  Submission submission{.entrant = entrant,
                        .filename = printable(to_utf8(upload.filename)),
                        .try_only = sending.try_only || is_past_deadline(league, now),
                        .wants_practice = sending.wants_practice,
                        .submitted_at = now};
  if (!upload.too_large) {
    store::put_blob(database, blob);
    submission.upload = blob.digest;
  }
  const SubmissionId id = store::add_submission(database, submission);
  transaction.commit();
  return id;
}

SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    Sending sending) {
  Entrant fresh{.league = league, .name = entrant_name(name)};
  const store::Blob blob(upload.content.source(), cache_folder());
  Transaction transaction(database);
  if (const auto account = store::find_account(database, fresh.name)) {
    fresh.name = account->name;
    fresh.account = account->id;
  }
  const auto known = store::find_entrant(database, league, fresh.name);
  const SubmissionId id =
      submit(database, known ? known->id : store::add_entrant(database, fresh), upload, blob, sending);
  transaction.commit();
  return id;
}

void enter_house_bot(Database& database, const League& league, std::string_view name) {
  const games::HouseBot& bot = games::named(league.game).house_bot(name);
  Transaction transaction(database);
  if (store::find_account(database, bot.name) || store::find_entrant(database, league.id, bot.name))
    throw Refusal(Message{"name.taken", {{"name", bot.name}}});
  submit(database, league.id, bot.name, admission::Upload::of(bot), {});
  transaction.commit();
}

Verdict verdict_of(const Submission& submission) {
  return {submission.status == Submission::Status::admitted ? Verdict::Status::admitted : Verdict::Status::refused,
          submission.explanation, submission.warnings};
}

admission::Upload upload_of(Database& database, const Submission& submission) {
  if (!submission.upload) throw Refusal(Message{"submission.not_kept", {{"id", number_of(submission.id)}}});
  return {submission.filename, store::get_blob(database, *submission.upload)};
}

void make_current(Database& database, SubmissionId id) {
  Transaction transaction(database);
  Entrant entrant = store::entrant(database, admitted(database, id).entrant);
  entrant.current = id;
  store::update_entrant(database, entrant);
  update_ladder(database, entrant);
  export_season(database, entrant.league);
  transaction.commit();
}

FixtureId queue_practice(Database& database, SubmissionId own, std::string_view opponent) {
  Transaction transaction(database);
  const Entrant entrant = store::entrant(database, admitted(database, own).entrant);
  const League league = league_with(database, entrant.league);
  expect_not_archived(league);
  const games::Game& game = games::named(league.game);
  std::vector<store::Seating> seats = {{entrant.id, own}, seating_of(database, league, opponent)};
  for (std::size_t next = 0; std::ssize(seats) < seats_in(game, league.settings); ++next)
    seats.push_back(house_seating(database, league, game.house_bots[next % game.house_bots.size()].name));
  const FixtureId fixture =
      store::queue_fixture(database, present_series(database, league.id, Series::Kind::practice).id, entrant.id, seats);
  transaction.commit();
  return fixture;
}

}  // namespace liga::league
