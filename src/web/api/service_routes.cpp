// The routes that describe and monitor the daemon itself, and the list of all the routes of the API.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "api/api_routes.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "pages/pages.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Response health(const Call& call) {
  const bool paused = league::is_paused(call.database);
  if (!call.options.activity().trouble.empty()) return json_error(call.request, {503, {"health.paused"}});
  if (!league::troubles(call.database).empty()) return json_error(call.request, {503, {"health.troubles"}});
  return json_response({{"status", "ok"}, {"paused", paused}});
}

std::string label_text(std::string_view text) {
  return replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\"");
}

Response metrics(const Call& call) {
  const league::Activity activity = call.options.activity();
  const league::Backlog left = league::backlog(call.database);
  std::string text;
  const auto declare = [&](std::string_view name, const char* help) {
    text += fmt::format("# HELP liga_{0} {1}\n# TYPE liga_{0} {2}\n", name, help,
                        name.ends_with("_total") ? "counter" : "gauge");
  };
  const auto single = [&](const char* name, const char* help, std::int64_t value) {
    declare(name, help);
    text += fmt::format("liga_{} {}\n", name, value);
  };
  single("queue_submissions", "Submissions that wait for a verdict.", left.submissions);
  single("queue_fixtures", "Fixtures that are yet to be stored.", left.fixtures);
  single("paused", "1 if the organiser or trouble has paused play.",
         league::is_paused(call.database) || !activity.trouble.empty() ? 1 : 0);
  single("troubles", "Rounds, ladders and submissions that a failure of the host has stopped.",
         std::ssize(league::troubles(call.database)));
  single("fixtures_running", "Fixtures in play.", std::ssize(activity.running));
  single("fixtures_total", "Fixtures played and stored.", activity.fixtures);
  single("voids_total", "Fixtures that the host spoiled.", activity.voids);
  declare("faults_total", "Faults of bots.");
  for (const FaultKind kind : kFaultKinds) {
    text += fmt::format("liga_faults_total{{kind=\"{}\"}} {}\n", name_of(kind),
                        activity.faults.contains(kind) ? activity.faults.at(kind) : 0);
  }
  const auto by_worker = [&](const char* name, const char* help, const auto& figure) {
    declare(name, help);
    for (const WorkerReport& worker : activity.worker_pool.workers)
      text += fmt::format("liga_{}{{worker=\"{}\"}} {}\n", name, label_text(worker.name), std::invoke(figure, worker));
  };
  by_worker("worker_slots", "Fixtures that a worker can play at once.", &WorkerReport::slots);
  by_worker("worker_playing", "Fixtures that a worker is playing.", &WorkerReport::playing);
  by_worker("worker_fixtures_total", "Fixtures that a worker has returned since it joined.", &WorkerReport::fixtures);
  by_worker("worker_fixtures_per_minute", "A worker's recent rate.", &WorkerReport::fixtures_a_minute);
  by_worker("worker_speed_ratio", "The speed of a worker's core, relative to the daemon's.", &WorkerReport::speed);
  by_worker("worker_set_aside", "1 if a worker is given no work.",
            [](const WorkerReport& worker) { return worker.set_aside.empty() ? 0 : 1; });
  declare("http_requests_total", "Requests answered.");
  for (const auto& [labels, count] : call.metrics.requests()) {
    text +=
        fmt::format("liga_http_requests_total{{route=\"{}\",status=\"{}\"}} {}\n", labels.first, labels.second, count);
  }
  return {.type = "text/plain; version=0.0.4", .body = text};
}

Response rights(const Call& /*call*/) {
  Json table;
  for (const league::Grant& grant : league::kGrants) {
    table["rights"].push_back({{"name", grant.name},
                               {"visitor", league::name_of(grant.visitor)},
                               {"contestant", league::name_of(grant.contestant)},
                               {"assistant", league::name_of(grant.assistant)},
                               {"organiser", league::name_of(grant.organiser)}});
  }
  for (const std::vector<Route>& routes : {api_routes(), page_routes()}) {
    for (const Route& route : routes)
      table["routes"].push_back({{"method", route.method}, {"path", route.path}, {"right", name_of(route.right)}});
  }
  return json_response(table);
}

Response description(const Call& /*call*/) { return json_response(openapi(api_routes())); }

}  // namespace

std::vector<Route> api_routes() {
  std::vector<Route> routes;
  for (const auto group : {account_routes, league_routes, setup_routes, submission_routes, match_routes, people_routes,
                           team_routes, course_routes})
    std::ranges::move(group(), std::back_inserter(routes));
  routes.push_back(endpoint("GET /rights", rights, "Who may do what, and the right that each route and page needs",
                            {.returns = "Rights"}));
  routes.push_back(endpoint("GET /openapi.json", description, "This description", {.returns = "Nothing"}));
  for (Route& route : routes) route.path.insert(0, kApiPrefix);
  routes.push_back(endpoint("GET /healthz", health, "Whether the daemon works; 503 while a host failure stops any work",
                            {.returns = "Health"}));
  routes.push_back(
      endpoint("GET /metrics", metrics, "Figures for Prometheus",
               {.right = league::Right::manage_site, .is_open_to_this_machine = true, .returns = "text/plain"}));
  return routes;
}

}  // namespace liga::web
