#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/league/json.hpp"
#include "paging.hpp"

namespace liga::web {
namespace {

using league::Submission;

constexpr std::size_t kLongestFilename = 255;

Json json_for(const Call& call, const Submission& submission) {
  return league::json_of(submission, store::entrant(call.database, submission.entrant),
                         call.account->organises() ? league::Reader::organiser : league::Reader::owner);
}

Submission chosen(const Call& call) {
  auto submission = league::submission_for(call.database, *call.account, SubmissionId{call.number_in_path("id")});
  if (!submission) throw Failure(404, "you have no such submission");
  return std::move(*submission);
}

Response send(const Call& call) {
  const admission::Upload file{call.text("filename").value_or("bot"), call.request.body};
  if (file.filename.size() > kLongestFilename) throw UsageError("a file's name may have at most 255 bytes");
  const SubmissionId id = league::upload(call.database, *call.account, call.league(), file, call.flag("try_only"));
  Response response = json_response(json_for(call, store::submission(call.database, id)));
  response.headers["Location"] = std::string(kApi) + "/submissions/" + std::to_string(number_of(id));
  return response;
}

Response list(const Call& call) {
  const Page page = chosen_page(call);
  std::vector<Submission> all;
  for (const league::Entrant& entrant : league::entrants_in(call.database, call.league().id)) {
    if (entrant.account != call.account->id && !call.account->organises()) continue;
    std::ranges::move(store::submissions_of(call.database, entrant.id), std::back_inserter(all));
  }
  std::erase_if(all, [&](const Submission& submission) { return number_of(submission.id) >= page.before; });
  std::ranges::sort(all, std::greater(), &Submission::id);
  Json listed = Json::array();
  for (std::int64_t i = 0; i < std::min(page.limit, std::ssize(all)); ++i) listed.push_back(json_for(call, all[i]));
  return json_response(
      {{"submissions", listed}, {"next", all.size() > listed.size() ? listed.back().at("id") : Json()}});
}

Response show(const Call& call) { return json_response(json_for(call, chosen(call))); }

Response file(const Call& call) {
  Response response{.type = "application/octet-stream", .body = league::upload_of(call.database, chosen(call)).content};
  response.headers["Content-Disposition"] = "attachment";
  return response;
}

Response use(const Call& call) {
  league::choose_submission(call.database, *call.account, chosen(call));
  return show(call);
}

Response practise(const Call& call) {
  const Json fields = call.fields();
  const auto own = number_field(fields, "submission");
  const std::string opponent = required_field(fields, "opponent");
  league::ask_for_practice(call.database, *call.account, call.league(),
                           own ? std::optional(SubmissionId{*own}) : std::nullopt, opponent);
  return json_response(Json::object());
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
       list},
      {"GET",
       "/submissions/{id}",
       "A submission's verdict, for its owner or an organiser",
       account,
       reading,
       200,
       "Submission",
       "",
       {},
       show},
      {"GET",
       "/submissions/{id}/file",
       "The file as it was sent",
       account,
       reading,
       200,
       "application/octet-stream",
       "",
       {},
       file},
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
       "Nothing",
       "Practice",
       {},
       practise},
  };
}

}  // namespace liga::web
