#include "crash_runner.hpp"

#include "liga/admission/builder.hpp"
#include "liga/core/log.hpp"
#include "liga/games/replay.hpp"
#include "liga/league/matches/crashes.hpp"

namespace liga::daemon {
namespace {

std::vector<Message> crash_not_run(const Error& error) {
  log::warning(std::string("a crashed bot cannot be run again: ") + error.what());
  return {{league::kCrashNotRun}};
}

std::vector<Message> run_crash_again(const league::CrashInputs& scene, referee::PlayResources resources) {
  try {
    const games::Game& game = resources.games.of(scene.match.game);
    return admission::Builder(resources.programs, resources.protection, game)
        .explain_crash(scene.upload, games::input_of(game, scene.match, scene.place), scene.limits,
                       scene.match.result.bots.at(scene.place).seed);
  } catch (const Error& error) {
    return crash_not_run(error);
  }
}

}  // namespace

void CrashRunner::start_next() {
  if (busy()) return;
  std::optional<store::CrashReport> report = store::next_crash_report(database_);
  if (!report) return;
  try {
    explanation_ = std::async(std::launch::async, run_crash_again,
                              league::inputs_of_crash(database_, report->match, report->place), resources_);
  } catch (const LastingHostError&) {
    throw;
  } catch (const Error& error) {
    report->explanation = crash_not_run(error);
  } catch (const std::system_error& error) {
    throw_host_error("run a crashed bot again", error.code().value());
  }
  current_ = std::move(report);
}

bool CrashRunner::finish() {
  if (!current_) return false;
  if (explanation_.valid()) {
    if (explanation_.wait_for(std::chrono::seconds()) != std::future_status::ready) return false;
    current_->explanation = explanation_.get();
  }
  store::Transaction transaction(database_);
  // The request is gone if the match was pruned, or the contestant's account deleted, meanwhile.
  const auto asked = store::find_crash_report(database_, current_->match, current_->place);
  if (asked && asked->asked_at == current_->asked_at) store::put_crash_report(database_, *current_);
  transaction.commit();
  current_.reset();
  return true;
}

}  // namespace liga::daemon
