#include "coach_runner.hpp"

#include <nlohmann/json.hpp>

#include "liga/coach/coach.hpp"
#include "liga/core/log.hpp"
#include "liga/model/json.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"

namespace liga::daemon {
namespace {

// Returns the report as JSON. A failure of the host is reported as a refusal, since the contestant need only ask again.
std::string report_on(const std::optional<Content>& packed, const Settings& settings,
                      referee::PlayResources resources) {
  try {
    if (!packed) throw Refusal(Message{"insight.not_admitted"});
    referee::Referee referee(resources.programs, resources.protection);
    return dump(json_of(coach::assess(referee, resources.games.named(coach::kGame),
                                      resources.programs.put(Program::unpack(*packed)), settings)));
  } catch (const Error& error) {
    Json refusal = Json::array();
    for (const Locale locale : kLocales) refusal.push_back(error.text(locale));
    return dump({{"refusal", std::move(refusal)}});
  }
}

}  // namespace

void CoachRunner::start_next() {
  if (busy()) return;
  std::vector<store::CoachRequest> waiting = store::coachings_waiting(database_);
  if (waiting.empty()) return;
  const auto program = store::submission(database_, waiting.front().submission).program;
  std::optional<Content> packed;
  try {
    if (program) packed = store::get_blob(database_, *program);
  } catch (const LastingHostError&) {
    throw;
  } catch (const HostError& error) {
    log::warning(std::string("the coach cannot have a program: ") + error.what());
  }
  try {
    report_ = std::async(std::launch::async, report_on, std::move(packed), waiting.front().settings, resources_);
  } catch (const std::system_error& error) {
    throw_host_error("start the coach", error.code().value());
  }
  current_ = std::move(waiting.front());
}

bool CoachRunner::finish() {
  if (!current_) return false;
  if (report_.valid()) {
    if (report_.wait_for(std::chrono::seconds()) != std::future_status::ready) return false;
    current_->report = report_.get();
  }
  store::Transaction transaction(database_);
  // The request is gone if the contestant's account was deleted meanwhile.
  if (store::find_coaching(database_, current_->submission)) store::put_coaching(database_, *current_);
  transaction.commit();
  current_.reset();
  return true;
}

}  // namespace liga::daemon
