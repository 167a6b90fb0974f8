// The routes of milestones, marks, likely copies, and of many programs or pages at once.

#include <nlohmann/json.hpp>

#include <ranges>

#include "api/api_routes.hpp"
#include "liga/league/course/marks.hpp"
#include "liga/league/milestones/milestones.hpp"
#include "pages/course/published_pages.hpp"
#include "requests/collected_files.hpp"
#include "requests/compared_work.hpp"
#include "requests/downloads.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Response list_milestones(const Call& call) {
  Json listed = Json::array();
  for (const league::MilestoneProgress& each :
       league::progress_of(call.database, call.league().id, call.account.value_or(Account())))
    listed.push_back(league::json_of(each));
  return json_response({{"milestones", listed}});
}

Response add_milestone(const Call& call) {
  const auto house_bot = call.query("house_bot");
  if ((call.request.body.size() > 0) == house_bot.has_value()) throw UsageError(Message{"milestones.one_bot"});
  std::variant<std::string, admission::Upload> bot = house_bot.value_or("");
  if (!house_bot)
    bot = admission::Upload{call.query("filename").value_or("bot"), Content::copy_of(call.request.body.source())};
  const auto need = call.query("need");
  const Milestone added = league::add_milestone(call.database, call.league(), call.parameters.at("name"),
                                                need ? league::parse_need(*need) : league::kUsualNeed, bot);
  Json object = league::json_of(added);
  object["submission"] = number_of(added.bot);
  return json_response(object);
}

MilestoneId milestone_in_path(const Call& call) {
  try {
    return league::milestone_named(call.database, call.league().id, call.parameters.at("name")).id;
  } catch (const UsageError& error) {
    throw HttpError(error, 404);
  }
}

Response change_milestone(const Call& call) {
  const Json fields = json_body(call);
  const auto need = number_field(fields, "need");
  return json_response(league::json_of(
      league::change_milestone(call.database, call.league(), milestone_in_path(call), text_field(fields, "name"),
                               need ? std::optional(league::parse_need(std::to_string(*need))) : std::nullopt)));
}

Response remove_milestone(const Call& call) {
  league::remove_milestone(call.database, call.league(), milestone_in_path(call));
  return json_response(Json::object());
}

Response show_marks(const Call& call) {
  return json_response(
      league::json_of(league::gradebook(call.database, call.league(), call.query("class").value_or(""))));
}

Response list_pairs(const Call& call) {
  return json_response(league::json_of(compared_work(call), call.query_number("top").value_or(100)));
}

Response show_pair(const Call& call) {
  const league::CopiedWork work = compared_work(call);
  const similarity::SimilarPair pair = pair_in_path(call, work);
  return json_response(league::json_with_sources(work, pair));
}

Response send_batch(const Call& call) {
  return json_response(
      league::json_of(submit_archive(call, call.request.body.source(), call.query_flag("new")), call.locale));
}

}  // namespace

std::vector<Route> course_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("GET /leagues/{league}/milestones", list_milestones, "The milestones, with one's own progress",
               {.returns = "Milestones"}),
      endpoint("POST /leagues/{league}/milestones/{name}", add_milestone,
               "Add a milestone: a house bot, or a private one whose file is the body",
               {.right = manage_league,
                .workload = building,
                .largest_body = admission::kLargestUpload,
                .status = 202,
                .accepts = "application/octet-stream",
                .returns = "Milestone",
                .query = {"need", "house_bot", "filename"}}),
      endpoint("POST /leagues/{league}/milestones/{name}/change", change_milestone,
               "Rename a milestone, or change its need and judge everyone again",
               {.right = manage_league, .workload = writing, .accepts = "MilestoneChange", .returns = "Milestone"}),
      endpoint("DELETE /leagues/{league}/milestones/{name}", remove_milestone, "Remove a milestone with its marks",
               {.right = manage_league, .workload = writing, .returns = "Nothing"}),
      endpoint("GET /leagues/{league}/marks", show_marks, "The gradebook",
               {.right = read_work, .returns = "Marks", .query = {"class"}}),
      endpoint("GET /leagues/{league}/similar", list_pairs, "The likeliest copies",
               {.right = read_work, .workload = downloading, .returns = "Pairs", .query = {"top"}}),
      endpoint("GET /leagues/{league}/similar/{id}/{other}", show_pair,
               "Both sources of a pair, with their shared lines",
               {.right = read_work, .workload = downloading, .returns = "Pair"}),
      endpoint("GET /leagues/{league}/sources", league_sources, "Everyone's sources, with a folder for each entrant",
               {.right = read_work, .workload = downloading, .returns = "application/zip", .query = {"all_versions"}}),
      endpoint("POST /leagues/{league}/batch", send_batch,
               "Send an archive whose files and folders are named after their senders",
               {.right = manage_league,
                .workload = building,
                .largest_body = admission::kLargestUpload,
                .status = 202,
                .accepts = "application/octet-stream",
                .returns = "Batch",
                .query = {"new"}}),
      endpoint(
          "GET /leagues/{league}/published", published_zip, "A finished round as static pages",
          {.right = manage_league, .workload = downloading, .returns = "application/zip", .query = {"round", "deals"}}),
  };
}

}  // namespace liga::web
