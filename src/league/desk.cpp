#include "desk.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/league/round_progress.hpp"
#include "liga/store/fixtures.hpp"
#include "submissions/quotas.hpp"
#include "voids.hpp"

namespace liga::league {
namespace {

// Everyone is meant to copy a starter, so a likeness to one is no news.
std::vector<Message> likeness_notes(Database& database, const games::Game& game, const Submission& submission) {
  if (!submission.likeness) return {};
  std::vector<Message> notes;
  for (const Resource& file : resources()) {
    if (!file.path.starts_with("bots/" + game.name + "/")) continue;
    const fs::path path = file.path;
    if (admission::likeness_of({path.filename(), std::string(file.content)}) != submission.likeness) continue;
    if (name_key(path.stem().native()) == "starter") return {};
    notes.push_back({"likeness.house", {{"name", path.stem()}}});
  }
  for (std::string& name : store::entrants_with_likeness(database, *submission.likeness, submission.entrant)) {
    notes.push_back({"likeness.entrant", {{"name", std::move(name)}}});
  }
  return notes;
}

bool is_overtaken(Database& database, const Entrant& entrant, SubmissionId id) {
  return entrant.current > id && !store::submission(database, *entrant.current).try_only;
}

}  // namespace

void Desk::start_next() {
  if (busy()) return;
  std::vector<Submission> due = store::undecided_submissions(database_);
  if (scope_.submission) std::erase_if(due, [&](const Submission& other) { return other.id != scope_.submission; });
  if (due.empty()) return;
  Submission& next =
      *std::ranges::min_element(due, {}, [&](const Submission& each) { return last_served_[each.entrant]; });

  const League league = league_with(database_, store::entrant(database_, next.entrant).league);
  {
    store::Transaction transaction(database_);
    if (store::submission(database_, next.id).decided()) return;
    next.status = Submission::Status::checking;
    store::update_submission(database_, next);
    transaction.commit();
  }
  last_served_[next.entrant] = ++served_;
  current_ = next.id;
  try {
    admission::Upload upload = next.upload ? upload_of(database_, next) : admission::Upload{next.filename, {}, true};
    future_ = std::async(std::launch::async, [means = means_, league, upload = std::move(upload)] {
      Decision decision{admission::Admitter(means.programs, means.protection)
                            .admit(upload, games::named(league.game), league.settings)};
      if (!decision.admission.program) return decision;
      const auto program = means.programs.get(*decision.admission.program);
      if (!program) throw HostError("a program vanished from the cache as soon as it was built");
      decision.program.emplace(program->pack());
      return decision;
    });
  } catch (const std::system_error& error) {
    current_.reset();
    throw_host_error("start checking a submission", error.code().value());
  } catch (const HostError& error) {
    give_up_or_retry(error);
  }
}

bool Desk::finish(std::chrono::milliseconds patience) {
  if (!current_) return false;
  const SubmissionId id = *current_;
  if (!decision_) {
    if (future_.wait_for(patience) != std::future_status::ready) return false;
    try {
      decision_ = future_.get();
    } catch (const HostError& error) {
      give_up_or_retry(error);
    } catch (...) {
      current_.reset();
      throw;
    }
  }
  if (decision_) record(id, *decision_);
  decision_.reset();
  current_.reset();
  failures_.erase(id);
  return true;
}

// Call while `error` is being handled. It either rethrows it, leaving the submission queued, or settles on a refusal.
void Desk::give_up_or_retry(const HostError& error) {
  const SubmissionId id = current_.value_or(SubmissionId());
  // Someone who waits for this very verdict is told at once, and must not have it admitted behind their back later.
  if (scope_.submission || (!is_lasting(error) && ++failures_[id] >= kMostVoids)) {
    decision_ = Decision{{{Verdict::Status::refused, {{"submission.host_failed", {{"reason", error.what()}}}}}}};
    return;
  }
  current_.reset();
  throw;
}

void Desk::record(SubmissionId id, const Decision& decision) {
  store::Transaction transaction(database_);
  Submission submission = store::submission(database_, id);
  if (submission.decided()) return;
  const Entrant entrant = store::entrant(database_, submission.entrant);
  const games::Game& game = games::named(store::league(database_, entrant.league).game);
  const auto& [verdict, program, likeness] = decision.admission;
  if (decision.program) store::put_blob(database_, *decision.program);
  submission.status = verdict.admitted() ? Submission::Status::admitted : Submission::Status::refused;
  submission.program = program;
  submission.likeness = likeness;
  submission.explanation = verdict.explanation;
  submission.warnings = verdict.warnings;
  if (entrant.status != Entrant::Status::house) submission.notes = likeness_notes(database_, game, submission);
  store::update_submission(database_, submission);

  if (!verdict.admitted()) {
    store::drop_waiting_for(database_, id);
  } else if (!submission.try_only) {
    if (!is_overtaken(database_, entrant, id)) make_current(database_, id);
    enter_in_waiting_rounds(database_, entrant, submission);
  }
  const SeriesId practice = present_series(database_, entrant.league, Series::Kind::practice).id;
  if (verdict.admitted() && submission.wants_practice &&
      store::count_waiting(database_, entrant.id, practice) < kMostPracticeWaiting) {
    for (const std::string& bot : game.first_opponents) queue_practice(database_, id, game.house_bot(bot).full_name());
  }
  advance_rounds(database_);
  transaction.commit();
  log::info(fmt::format("submission {} of {}: {}", number_of(id), entrant.name, verdict.status_name()));
}

}  // namespace liga::league
