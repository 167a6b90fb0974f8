#include "liga/league/status/activity.hpp"

#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "liga/model/json.hpp"

namespace liga::league {
namespace {

fs::path activity_file(const DataDirectory& data) { return data.path() / "activity.json"; }

}  // namespace

void publish(const DataDirectory& data, const Activity& activity) {
  Json running = Json::array();
  for (const auto& [series, number, bots] : activity.running)
    running.push_back({number_of(series), number, Json(bots)});
  Json published = {{"running", running}, {"trouble", activity.trouble}, {"pace", activity.fixtures_a_second}};
  Json checks = Json::array();
  for (const auto& [id, seconds] : activity.checking.seconds_so_far) checks.push_back({number_of(id), seconds});
  published.update({{"checks", checks},
                    {"checks_at_once", activity.checking.at_once},
                    {"check_seconds", activity.checking.usual_seconds}});
  published.update(json_of(activity.worker_pool));
  const std::string text = dump(published);
  try {
    if (try_read_file(activity_file(data)) != text) replace_file(activity_file(data), text);
  } catch (const HostError& error) {
    log::debug(error.what());
  }
}

Activity published_activity(const DataDirectory& data) {
  if (!DirectoryLock::holder(data, DirectoryLock::Of::daemon)) return {};
  const Json found = Json::parse(try_read_file(activity_file(data)).value_or(""), nullptr, /*allow_exceptions=*/false);
  if (!found.is_object()) return {};
  Activity activity{.trouble = found.value("trouble", ""), .fixtures_a_second = found.value("pace", 0.0)};
  if (found.contains("workers")) activity.worker_pool = worker_pool_from(found);
  for (const Json& each : found.value("running", Json::array())) {
    activity.running.push_back({SeriesId{each.at(0).get<std::int64_t>()}, each.at(1).get<std::int64_t>(),
                                each.at(2).get<std::vector<std::string>>()});
  }
  activity.checking = {found.value("checks_at_once", 1), found.value("check_seconds", 0.0)};
  for (const Json& each : found.value("checks", Json::array()))
    activity.checking.seconds_so_far[SubmissionId{each.at(0).get<std::int64_t>()}] = each.at(1).get<std::int64_t>();
  return activity;
}

}  // namespace liga::league
