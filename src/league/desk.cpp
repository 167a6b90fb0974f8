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

std::optional<Submission> Desk::next_due() {
  std::vector<Submission> due = store::undecided_submissions(database_);
  std::erase_if(retries_,
                [&](const auto& entry) { return std::ranges::count(due, entry.first, &Submission::id) == 0; });
  std::erase_if(due, [&](const Submission& each) {
    const auto retry = retries_.find(each.id);
    return (scope_.submission && each.id != scope_.submission) ||
           (retry != retries_.end() && std::chrono::steady_clock::now() < retry->second.not_before);
  });
  if (due.empty()) return std::nullopt;
  return *std::ranges::min_element(due, {}, [&](const Submission& each) { return last_served_[each.entrant]; });
}

void Desk::start_next() {
  std::optional<Submission> due = busy() ? std::nullopt : next_due();
  if (!due) return;
  Submission& next = *due;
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
      decision.program.emplace(program->packed(), means.programs.root());
      return decision;
    });
  } catch (const std::exception& error) {
    note_failure(error);
  }
}

bool Desk::finish(std::chrono::milliseconds patience) {
  if (!current_) return false;
  if (!outcome_ && future_.wait_for(patience) != std::future_status::ready) return false;
  try {
    if (!outcome_) outcome_ = future_.get();
    std::visit([&](const auto& outcome) { record(*current_, outcome); }, *outcome_);
  } catch (const store::Unavailable&) {
    // The outcome is kept, and the next call records it.
    throw;
  } catch (const std::exception& error) {
    note_failure(error);
    return true;
  }
  outcome_.reset();
  current_.reset();
  return true;
}

void Desk::note_failure(const std::exception& error) {
  outcome_ = Failure{error.what(), dynamic_cast<const HostRefusal*>(&error) != nullptr};
}

// A command that checks a submission by itself cannot wait for a repair, so for it every failure counts.
void Desk::record(SubmissionId id, const Failure& failure) {
  Retry retry = retries_[id];
  retry.failures += failure.lasting && scope_.everything() ? 0 : 1;
  retry.not_before = std::chrono::steady_clock::now() + rest_after(retry.failures);
  const bool given_up = retry.failures >= kMostVoids;

  store::Transaction transaction(database_);
  Submission submission = store::submission(database_, id);
  if (submission.decided()) return;
  const std::vector<Message> explanation = {{"submission.host_failed", {{"reason", failure.reason}}}};
  const bool is_news = given_up || text_of(submission.explanation) != text_of(explanation);
  submission.status = given_up ? Submission::Status::set_aside : Submission::Status::queued;
  submission.explanation = explanation;
  store::update_submission(database_, submission);
  if (given_up) store::drop_waiting_for(database_, id);
  advance_rounds(database_);
  transaction.commit();
  retries_[id] = retry;
  if (given_up) retries_.erase(id);
  if (is_news && !scope_.submission) {
    log::warning(fmt::format("submission {} could not be checked, and {}: {}", number_of(id),
                             given_up ? "is set aside" : "will be tried again", failure.reason));
  }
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
  retries_.erase(id);
  // The log outlives a deleted account, so it names nobody.
  log::info(fmt::format("submission {}: {}", number_of(id), verdict.status_name()));
}

}  // namespace liga::league
