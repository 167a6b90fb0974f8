#include "liga/league/entrants/verdicts.hpp"

#include <fmt/core.h>

#include "liga/core/log.hpp"
#include "liga/core/resources.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/ladder/practice.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

// Everyone is meant to copy a starter bot, so a likeness to a starter gets no note.
std::vector<Message> likeness_notes(Database& database, const games::Game& game, const Submission& submission) {
  if (!submission.likeness) return {};
  for (const Locale locale : kLocales) {
    for (const games::Starter& starter : games::starters(game, locale)) {
      if (admission::likeness_of({fs::path(starter.path).filename(), starter.content}) == submission.likeness)
        return {};
    }
  }
  std::vector<Message> notes;
  for (const Resource& file : resources()) {
    if (!file.path.starts_with("bots/" + game.name + "/")) continue;
    const fs::path path = file.path;
    if (admission::likeness_of({path.filename(), std::string(file.content)}) != submission.likeness) continue;
    notes.push_back({"likeness.house", {{"name", path.stem()}}});
  }
  for (const games::HouseBot& bot : game.judged ? game.house_bots : std::vector<games::HouseBot>()) {
    if (bot.files.size() == 1 && admission::likeness_of(admission::Upload::of(bot)) == submission.likeness)
      notes.push_back({"likeness.house", {{"name", bot.name}}});
  }
  for (std::string& name : store::entrants_with_likeness(database, *submission.likeness, submission.entrant))
    notes.push_back({"likeness.entrant", {{"name", std::move(name)}}});
  return notes;
}

bool is_overtaken(Database& database, const Entrant& entrant, SubmissionId id) {
  return entrant.current > id && !store::submission(database, *entrant.current).try_only;
}

void leave_unchecked(Database& database, Submission submission, std::vector<Message> explanation, AfterFailure next) {
  submission.explanation = std::move(explanation);
  submission.status = next == AfterFailure::set_aside ? Submission::Status::set_aside : Submission::Status::queued;
  store::update_submission(database, submission);
  if (next == AfterFailure::set_aside) store::drop_unplayed_of_submission(database, submission.id);
  advance_rounds(database);
}

}  // namespace

std::optional<Submission> find_undecided(Database& database, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  return submission && !submission->decided() ? submission : std::nullopt;
}

void record_verdict(Database& database, SubmissionId id, const admission::Admission& admission,
                    const std::optional<store::Blob>& packed) {
  Transaction transaction(database);
  auto undecided = find_undecided(database, id);
  if (!undecided) return;
  if (admission.verdict.status == Verdict::Status::set_aside) {
    leave_unchecked(database, *undecided, admission.verdict.explanation, AfterFailure::set_aside);
    transaction.commit();
    return log::warning(
        fmt::format("submission {} is set aside: {}", number_of(id), admission.verdict.explanation.front().text()));
  }
  Submission& submission = *undecided;
  const Entrant entrant = store::entrant(database, submission.entrant);
  const League league = store::league(database, entrant.league);
  const games::Game& game = game_of(database, league);
  const auto& [verdict, program, likeness] = admission;
  if (packed) store::put_blob(database, *packed);
  submission.status = verdict.admitted() ? Submission::Status::admitted : Submission::Status::refused;
  submission.program = program;
  submission.likeness = likeness;
  submission.explanation = verdict.explanation;
  submission.warnings = verdict.warnings;
  if (entrant.status != Entrant::Status::house) submission.notes = likeness_notes(database, game, submission);
  store::update_submission(database, submission);

  if (!verdict.admitted()) {
    store::drop_unplayed_of_submission(database, id);
  } else if (!submission.try_only) {
    if (!is_overtaken(database, entrant, id)) make_current(database, id);
    enter_in_waiting_rounds(database, entrant, submission);
  }
  const SeriesId practice = present_series(database, entrant.league, Series::Kind::practice).id;
  if (verdict.admitted() && submission.wants_practice && !league.archived &&
      store::count_waiting(database, entrant.id, practice) < kMostPracticeWaiting) {
    for (const std::string& bot : game.first_opponents) queue_practice(database, id, game.house_bot(bot).full_name());
  }
  advance_rounds(database);
  transaction.commit();
  // The log outlives a deleted account, so it names nobody.
  log::info(fmt::format("submission {}: {}", number_of(id), verdict.status_name()));
}

bool record_failed_check(Database& database, SubmissionId id, const std::string& reason, AfterFailure next) {
  Transaction transaction(database);
  auto undecided = find_undecided(database, id);
  if (!undecided) return false;
  const std::vector<Message> explanation = {{"submission.host_failed", {{"reason", reason}}}};
  const bool is_repeated = text_of(undecided->explanation) == text_of(explanation);
  leave_unchecked(database, *undecided, explanation, next);
  transaction.commit();
  return next == AfterFailure::set_aside || !is_repeated;
}

void record_failed_judge(Database& database, SubmissionId id, const GameId& game, const JudgeFailure& failure) {
  Transaction transaction(database);
  const auto undecided = find_undecided(database, id);
  if (!undecided) return;
  const League league = store::league(database, store::entrant(database, undecided->entrant).league);
  // If a new version of the game has been added meanwhile, the submission is checked again under that.
  if (league.game != game) return;
  record_judge_failure(database, league.id, game.version, failure);
  leave_unchecked(database, *undecided, {{"submission.judge_failed"}}, AfterFailure::set_aside);
  transaction.commit();
}

}  // namespace liga::league
