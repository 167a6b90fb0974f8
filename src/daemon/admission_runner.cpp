#include "admission_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/league/entrants/verdicts.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {

std::optional<Submission> AdmissionRunner::next_due() {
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

void AdmissionRunner::start_next() {
  std::optional<Submission> due = busy() ? std::nullopt : next_due();
  if (!due) return;
  Submission& next = *due;
  const League league = league::league_by_id(database_, store::entrant(database_, next.entrant).league);
  {
    store::Transaction transaction(database_);
    if (!league::find_undecided(database_, next.id)) return;
    next.status = Submission::Status::checking;
    store::update_submission(database_, next);
    transaction.commit();
  }
  last_served_[next.entrant] = ++served_;
  current_ = next.id;
  try {
    admission::Upload upload =
        next.upload ? league::upload_of(database_, next) : admission::Upload{next.filename, {}, true};
    game_ = league.game;
    future_ = std::async(std::launch::async, [resources = resources_, league, upload = std::move(upload)] {
      Decision decision{admission::Admitter(resources.programs, resources.protection)
                            .admit(upload, resources.games.of(league.game), league.settings)};
      if (!decision.admission.program) return decision;
      const auto program = resources.programs.get(*decision.admission.program);
      if (!program) throw HostError("a program vanished from the cache as soon as it was built");
      decision.program.emplace(program->packed(), resources.programs.root());
      return decision;
    });
  } catch (const std::exception& error) {
    outcome_ = Failure{error.what(), is_lasting(error)};
  }
}

bool AdmissionRunner::finish(std::chrono::milliseconds patience) {
  if (!current_) return false;
  if (!outcome_ && future_.wait_for(patience) != std::future_status::ready) return false;
  try {
    if (!outcome_) outcome_ = future_.get();
    std::visit([&](const auto& outcome) { record(*current_, outcome); }, *outcome_);
  } catch (const store::Unavailable&) {
    // The outcome is kept, and the next call records it.
    throw;
  } catch (const JudgeError& error) {
    outcome_ = error.failure();
    return true;
  } catch (const std::exception& error) {
    outcome_ = Failure{error.what(), is_lasting(error)};
    return true;
  }
  outcome_.reset();
  current_.reset();
  return true;
}

// A command that checks a submission by itself cannot wait for a repair, so for it every failure counts.
void AdmissionRunner::record(SubmissionId id, const Failure& failure) {
  Retry retry = retries_[id];
  retry.failures += failure.lasting && scope_.is_all_work() ? 0 : 1;
  retry.not_before = std::chrono::steady_clock::now() + delay_after_void(retry.failures);
  const bool given_up = retry.failures >= kMostVoids;

  const bool is_news = league::record_failed_check(
      database_, id, failure.reason, given_up ? league::AfterFailure::set_aside : league::AfterFailure::try_again);
  retries_[id] = retry;
  if (given_up) retries_.erase(id);
  if (is_news && !scope_.submission) {
    log::warning(fmt::format("submission {} could not be checked, and {}: {}", number_of(id),
                             given_up ? "is set aside" : "will be tried again", failure.reason));
  }
}

void AdmissionRunner::record(SubmissionId id, const JudgeFailure& failure) {
  league::record_failed_judge(database_, id, game_, failure);
  retries_.erase(id);
  if (!scope_.submission)
    log::warning(fmt::format("submission {} is set aside, because the game's judge failed", number_of(id)));
}

void AdmissionRunner::record(SubmissionId id, const Decision& decision) {
  league::record_verdict(database_, id, decision.admission, decision.program);
  retries_.erase(id);
}

}  // namespace liga::daemon
