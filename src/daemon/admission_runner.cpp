#include "admission_runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/entrants/verdicts.hpp"
#include "liga/model/fixture_player.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

// An ordinary check takes a second or two.
constexpr std::chrono::seconds kLongCheck{5};
// Each check may take 2 GiB, so those that run for long are limited too.
constexpr std::size_t kMostChecksBeyondCores = 6;

}  // namespace

std::size_t AdmissionRunner::cores_taken() const {
  return std::ranges::count_if(checks_,
                               [](const auto& entry) { return Steady::now() - entry.second.started_at < kLongCheck; });
}

std::vector<AdmissionRunner::Due> AdmissionRunner::all_due() {
  const std::vector<Submission> undecided = store::undecided_submissions(database_);
  std::erase_if(retries_,
                [&](const auto& entry) { return std::ranges::count(undecided, entry.first, &Submission::id) == 0; });
  std::vector<Due> due;
  for (const Submission& each : undecided) {
    const auto retry = retries_.find(each.id);
    const bool must_wait = retry != retries_.end() && Steady::now() < retry->second.not_before;
    if (!must_wait && !checks_.contains(each.id) && scope_.covers(each.id))
      due.push_back({each, store::entrant(database_, each.entrant)});
  }
  return due;
}

void AdmissionRunner::start_more() {
  const auto is_house = [](const Due& each) { return each.entrant.status == Entrant::Status::house; };
  const auto is_being_served = [&](const Due& each) {
    return std::ranges::any_of(checks_, [&](const auto& entry) { return entry.second.entrant == each.entrant.id; });
  };
  for (std::vector<Due> due = all_due();;) {
    std::erase_if(due, is_being_served);
    is_held_back_ = !due.empty();
    if (due.empty() || checks_.size() >= cores_ + kMostChecksBeyondCores) return;
    const auto next = std::ranges::min_element(due, {}, [&](const Due& each) {
      return std::tuple(!is_house(each), league_served_at_[each.entrant.league], entrant_served_at_[each.entrant.id]);
    });
    if (!is_house(*next) && cores_taken() >= cores_) return;
    start(*next);
    due.erase(next);
  }
}

void AdmissionRunner::start(const Due& due) {
  Submission submission = due.submission;
  const League league = league::league_by_id(database_, due.entrant.league);
  {
    store::Transaction transaction(database_);
    if (!league::find_undecided(database_, submission.id)) return;
    submission.status = Submission::Status::checking;
    store::update_submission(database_, submission);
    transaction.commit();
  }
  league_served_at_[league.id] = entrant_served_at_[due.entrant.id] = ++served_;
  Check& check = checks_[submission.id] = {due.entrant.id, league.game};
  try {
    admission::Upload upload =
        submission.upload ? league::upload_of(database_, submission) : admission::Upload{submission.filename, {}, true};
    check.future = std::async(std::launch::async, [this, league, upload = std::move(upload)] {
      const std::shared_ptr<void> signal(nullptr, [this](void*) { ended_.release(); });
      return decide(resources_, league, upload);
    });
  } catch (const std::exception& error) {
    check.outcome = Failure{error.what(), is_lasting(error)};
    ended_.release();
  }
}

AdmissionRunner::Outcome AdmissionRunner::decide(referee::PlayResources resources, const League& league,
                                                 const admission::Upload& upload) {
  try {
    Decision decision{admission::Admitter(resources.programs, resources.protection)
                          .admit(upload, resources.games.of(league.game), league.settings)};
    if (!decision.admission.program) return decision;
    const auto program = resources.programs.get(*decision.admission.program);
    if (!program) throw HostError("a program vanished from the cache as soon as it was built");
    decision.program.emplace(program->packed(), resources.programs.root());
    return decision;
  } catch (const JudgeError& error) {
    return error.failure();
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    return Failure{error.what(), is_lasting(error)};
  }
}

bool AdmissionRunner::finish(std::chrono::milliseconds patience) {
  if (checks_.empty()) return false;
  // A thread signals just before its future is ready.
  const auto wait = std::chrono::milliseconds(ended_.try_acquire_for(patience) ? 1 : 0);
  bool has_any = false;
  for (auto entry = checks_.begin(); entry != checks_.end();) {
    auto& [id, check] = *entry;
    if (!check.outcome && check.future.wait_for(wait) != std::future_status::ready) {
      ++entry;
      continue;
    }
    has_any = true;
    if (!check.outcome) check.outcome = check.future.get();
    try {
      std::visit([&, &id = id, &check = check](const auto& outcome) { record(id, check, outcome); }, *check.outcome);
      entry = checks_.erase(entry);
    } catch (const store::DatabaseUnavailable&) {
      // The outcome is kept, and the next call records it.
      throw;
    } catch (const std::exception& error) {
      check.outcome = Failure{error.what(), is_lasting(error)};
      ++entry;
    }
  }
  return has_any;
}

league::Activity::Checking AdmissionRunner::activity() const {
  league::Activity::Checking checking{static_cast<std::int64_t>(cores_), usual_time_.count()};
  for (const auto& [id, check] : checks_)
    checking.seconds_so_far[id] = std::chrono::floor<std::chrono::seconds>(Steady::now() - check.started_at).count();
  return checking;
}

// A command that checks a submission by itself cannot wait for a repair, so for it every failure counts.
void AdmissionRunner::record(SubmissionId id, const Check& /*check*/, const Failure& failure) {
  Retry retry = retries_[id];
  retry.failures += failure.lasting && scope_.is_all_work() ? 0 : 1;
  retry.not_before = Steady::now() + delay_after_void(retry.failures);
  const bool given_up = retry.failures >= kMostVoids;

  const bool is_news = league::record_failed_check(
      database_, id, failure.reason, given_up ? league::AfterFailure::set_aside : league::AfterFailure::try_again);
  retries_[id] = retry;
  if (given_up) retries_.erase(id);
  if (is_news && scope_.submissions.empty()) {
    log::warning(fmt::format("submission {} could not be checked, and {}: {}", number_of(id),
                             given_up ? "is set aside" : "will be tried again", failure.reason));
  }
}

void AdmissionRunner::record(SubmissionId id, const Check& check, const JudgeFailure& failure) {
  league::record_failed_judge(database_, id, check.game, failure);
  retries_.erase(id);
  if (scope_.submissions.empty())
    log::warning(fmt::format("submission {} is set aside, because the game's judge failed", number_of(id)));
}

void AdmissionRunner::record(SubmissionId id, const Check& check, const Decision& decision) {
  league::record_verdict(database_, id, decision.admission, decision.program);
  retries_.erase(id);
  const std::chrono::duration<double> time = std::min<Steady::duration>(Steady::now() - check.started_at, kLongCheck);
  usual_time_ = usual_time_.count() == 0 ? time : 0.7 * usual_time_ + 0.3 * time;
}

}  // namespace liga::daemon
