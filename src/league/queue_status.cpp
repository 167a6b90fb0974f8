#include "liga/league/queue_status.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "liga/core/log.hpp"
#include "liga/league/contestant.hpp"
#include "liga/league/submissions.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kMostListed = 200;
constexpr std::int64_t kSecondsForAVerdict = 2;

fs::path activity_file(const DataDirectory& data) { return data.path() / "activity.json"; }

Json place_of(Database& database, const Series& series) {
  return {{"league", store::league(database, series.league).name},
          {"kind", name_of(series.kind)},
          {"round", series.kind == Series::Kind::round ? Json(series.number) : Json()}};
}

// The cause names the host's own files.
Json trouble_for(const std::optional<Account>& reader, const Activity& activity) {
  if (activity.trouble.empty()) return nullptr;
  return reader && reader->organises() ? activity.trouble
                                       : "the league's machine is in trouble, and will go on by itself";
}

}  // namespace

Json queue_status(Database& database, const Activity& activity, const std::optional<Account>& reader) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  const Backlog left = backlog(database);
  const bool paused = is_paused(database);
  const bool knows_pace = activity.fixtures_a_second > 0 && !paused && activity.trouble.empty();
  const auto seconds =
      knows_pace ? std::llround(std::ceil(static_cast<double>(left.fixtures) / activity.fixtures_a_second)) : 0;
  Json status = {{"paused", paused || !activity.trouble.empty()},
                 {"trouble", trouble_for(reader, activity)},
                 {"submissions_waiting", left.submissions},
                 {"fixtures_waiting", left.fixtures},
                 {"seconds_left", knows_pace || left.fixtures == 0 ? Json(seconds) : Json()},
                 {"running", Json::array()},
                 {"submissions", Json::array()},
                 {"series", Json::array()}};
  status.update(json_of(activity.workforce));
  // It names the host's own servers.
  if (!activity.workforce.trouble.empty() && !(reader && reader->organises()))
    status["workers_trouble"] = "the other machines are in trouble";
  for (const Activity::Running& running : activity.running) {
    status["running"]
        .emplace_back(place_of(database, store::series(database, running.series)))
        .update({{"fixture", running.number}, {"bots", running.bots}});
  }
  Json& submissions = status["submissions"];
  for (const Submission& submission : store::undecided_submissions(database)) {
    if (submissions.size() == kMostListed) break;
    const Entrant entrant = store::entrant(database, submission.entrant);
    submissions.push_back({{"id", number_of(submission.id)},
                           {"league", store::league(database, entrant.league).name},
                           {"entrant", entrant.name},
                           {"status", name_of(submission.status)},
                           {"seconds_left", kSecondsForAVerdict * (submissions.size() + 1)}});
  }
  for (const Series& series : store::open_series(database)) {
    const std::int64_t waiting = series.planned - series.played - series.set_aside;
    if (waiting == 0 && series.set_aside == 0 && series.kind != Series::Kind::round) continue;
    status["series"]
        .emplace_back(place_of(database, series))
        .update({{"waiting", waiting}, {"played", series.played}, {"set_aside", series.set_aside}});
  }
  for (const League& league : all_leagues(database)) {
    if (may_see(league, reader)) continue;
    for (const char* list : {"running", "submissions", "series"})
      std::erase_if(status[list].get_ref<Json::array_t&>(),
                    [&](const Json& item) { return item.at("league") == league.name; });
  }
  return status;
}

void publish(const DataDirectory& data, const Activity& activity) {
  Json running = Json::array();
  for (const auto& [series, number, bots] : activity.running)
    running.push_back({number_of(series), number, Json(bots)});
  Json published = {{"running", running}, {"trouble", activity.trouble}, {"pace", activity.fixtures_a_second}};
  published.update(json_of(activity.workforce));
  const std::string text = dump(published);
  try {
    if (try_read_file(activity_file(data)) != text) replace_file(activity_file(data), text);
  } catch (const HostError& error) {
    log::debug(error.what());
  }
}

Activity published_activity(const DataDirectory& data) {
  if (!Lock::holder(data, Lock::Of::daemon)) return {};
  const Json found = Json::parse(try_read_file(activity_file(data)).value_or(""), nullptr, /*allow_exceptions=*/false);
  if (!found.is_object()) return {};
  Activity activity{.trouble = found.value("trouble", ""), .fixtures_a_second = found.value("pace", 0.0)};
  if (found.contains("workers")) activity.workforce = workforce_from(found);
  for (const Json& each : found.value("running", Json::array())) {
    activity.running.push_back({SeriesId{each.at(0).get<std::int64_t>()}, each.at(1).get<std::int64_t>(),
                                each.at(2).get<std::vector<std::string>>()});
  }
  return activity;
}

}  // namespace liga::league
