#include <nlohmann/json.hpp>

#include <algorithm>

#include "downloads.hpp"
#include "liga/core/text.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/ladder/practice.hpp"
#include "liga/league/matches/matches.hpp"
#include "paging.hpp"

namespace liga::web {
namespace {

Json json_for(const Call& call, const Submission& submission) {
  return league::json_of(submission, league::entrant_with(call.database, submission.entrant),
                         call.account->organises() ? league::Reader::organiser : league::Reader::owner);
}

Response send(const Call& call) {
  if (ascii_lower(call.request.header("content-type")).starts_with("multipart/form-data") &&
      read_all(call.request.body.source(0, 2)) == "--")
    throw UsageError("send the file itself as the body, and not in a form: with curl, --data-binary @FILE");
  const league::IncomingFile file{call.text("filename").value_or("bot"), call.request.body.source(),
                                  call.flag("try_only")};
  const SubmissionId id = league::upload(call.database, *call.account, call.league(), file, call.options.data);
  Response response = json_response(json_for(call, league::submission_with(call.database, id)));
  response.headers.emplace(
      "Location", prefix_of(call.options) + std::string(kApi) + "/submissions/" + std::to_string(number_of(id)));
  return response;
}

Response list_submissions(const Call& call) {
  const Slice slice = chosen_slice(call);
  std::vector<Submission> all;
  for (const Entrant& entrant : league::entrants_in(call.database, call.league().id)) {
    if (!league::may_see_private(entrant, call.account)) continue;
    std::ranges::move(league::submissions_of(call.database, entrant.id), std::back_inserter(all));
  }
  std::erase_if(all, [&](const Submission& submission) { return number_of(submission.id) >= slice.before; });
  std::ranges::sort(all, std::greater(), &Submission::id);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(slice.limit, std::ssize(all)); ++i) listed.push_back(json_for(call, all[i]));
  return json_response(
      {{"submissions", listed}, {"next", all.size() > listed.size() ? listed.back().at("id") : Json()}});
}

Response show_submission(const Call& call) { return json_response(json_for(call, call.submission())); }

Response use(const Call& call) {
  league::choose_submission(call.database, *call.account, call.submission());
  return show_submission(call);
}

Response practise(const Call& call) {
  const Json fields = call.fields();
  const auto own = number_field(fields, "submission");
  const std::string opponent = required_field(fields, "opponent");
  const std::int64_t queued = league::ask_for_practice(
      call.database, *call.account, call.league(), own ? std::optional(SubmissionId{*own}) : std::nullopt, opponent);
  return json_response({{"fixture", queued}});
}

}  // namespace

std::vector<Route> submission_routes() {
  using enum Route::Access;
  using enum Route::Lane;
  const std::string in_league = "/leagues/{league}/submissions";
  return {
      {"POST",
       in_league,
       "Send a program: the file is the body",
       account,
       upload,
       202,
       "Submission",
       "application/octet-stream",
       {"filename", "try_only"},
       send},
      {"GET",
       in_league,
       "One's own submissions, or for an organiser everyone's",
       account,
       reading,
       200,
       "Submissions",
       "",
       {"limit", "before"},
       list_submissions},
      {"GET",
       "/submissions/{id}",
       "A submission's verdict, for its owner or an organiser",
       account,
       reading,
       200,
       "Submission",
       "",
       {},
       show_submission},
      {"GET",
       "/submissions/{id}/file",
       "The file as it was sent",
       account,
       downloading,
       200,
       "application/octet-stream",
       "",
       {},
       submitted_file},
      {"POST",
       "/submissions/{id}/use",
       "Make an admitted submission current",
       account,
       writing,
       200,
       "Submission",
       "",
       {},
       use},
      {"POST",
       "/leagues/{league}/practice",
       "Ask for a fixture that counts nowhere",
       account,
       writing,
       202,
       "Queued",
       "Practice",
       {},
       practise},
  };
}

}  // namespace liga::web
