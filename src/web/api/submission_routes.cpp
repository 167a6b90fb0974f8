#include <nlohmann/json.hpp>

#include <algorithm>

#include "api/api_routes.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/ladder/practice.hpp"
#include "requests/downloads.hpp"
#include "requests/json_body.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Json json_for(const Call& call, const Submission& submission) {
  const Entrant entrant = league::entrant_by_id(call.database, submission.entrant);
  return league::json_of(
      submission, entrant,
      call.may(league::Right::read_work, entrant.league) ? league::VerdictReader::staff : league::VerdictReader::owner,
      call.locale);
}

Response send(const Call& call) {
  if (ascii_lower(call.request.header("content-type")).starts_with("multipart/form-data") &&
      read_all(call.request.body.source(0, 2)) == "--")
    throw UsageError(Message{"body.is_form"});
  const league::IncomingFile file{call.query("filename").value_or("bot"), call.request.body.source(),
                                  call.query_flag("try_only")};
  const SubmissionId id = league::upload(call.database, *call.account, call.league(), file, call.options.data);
  Response response = json_response(json_for(call, league::submission_by_id(call.database, id)));
  response.headers.emplace(
      "Location", public_prefix(call) + std::string(kApiPrefix) + "/submissions/" + std::to_string(number_of(id)));
  return response;
}

Response list_submissions(const Call& call) {
  const ListWindow window(call);
  std::vector<Submission> all;
  for (const Entrant& entrant : league::entrants_in(call.database, call.league().id)) {
    if (!league::may_see_private(entrant, call.account)) continue;
    std::ranges::move(league::submissions_of(call.database, entrant.id), std::back_inserter(all));
  }
  std::erase_if(all, [&](const Submission& submission) { return number_of(submission.id) >= window.before; });
  std::ranges::sort(all, std::greater(), &Submission::id);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(window.limit, std::ssize(all)); ++i) listed.push_back(json_for(call, all[i]));
  return json_response(
      {{"submissions", listed}, {"next", all.size() > listed.size() ? listed.back().at("id") : Json()}});
}

Response show_submission(const Call& call) { return json_response(json_for(call, call.submission())); }

Response use(const Call& call) {
  league::choose_submission(call.database, *call.account, call.submission());
  return show_submission(call);
}

Response practise(const Call& call) {
  const Json fields = json_body(call);
  const auto own = number_field(fields, "submission");
  const std::string opponent = required_field(fields, "opponent");
  const std::int64_t queued = league::ask_for_practice(
      call.database, *call.account, call.league(), own ? std::optional(SubmissionId{*own}) : std::nullopt, opponent);
  return json_response({{"fixture", queued}});
}

}  // namespace

std::vector<Route> submission_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("POST /leagues/{league}/submissions", send, "Send a program: the file is the body",
               {.right = take_part,
                .workload = upload,
                .largest_body = admission::kLargestUpload,
                .status = 202,
                .accepts = "application/octet-stream",
                .returns = "Submission",
                .query = {"filename", "try_only"}}),
      endpoint("GET /leagues/{league}/submissions", list_submissions, "One's own submissions, or for staff everyone's",
               {.right = use_account, .returns = "Submissions", .query = {"limit", "before"}}),
      endpoint("GET /submissions/{id}", show_submission, "A submission's verdict, for its owner or staff",
               {.right = use_account, .returns = "Submission"}),
      endpoint("GET /submissions/{id}/file", submitted_file, "The file as it was sent",
               {.right = use_account, .workload = downloading, .returns = "application/octet-stream"}),
      endpoint("POST /submissions/{id}/use", use, "Make an admitted submission current",
               {.right = take_part, .workload = writing, .returns = "Submission"}),
      endpoint("POST /leagues/{league}/practice", practise, "Ask for a fixture that counts in no table",
               {.right = take_part, .workload = writing, .status = 202, .accepts = "Practice", .returns = "Queued"}),
  };
}

}  // namespace liga::web
