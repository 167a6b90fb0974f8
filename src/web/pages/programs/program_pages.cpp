// The page on which a contestant manages their submissions, and asks for practice and comparisons.
#include <fmt/core.h>

#include <ranges>

#include "liga/league/insights/insights.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/ladder/practice.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/league/teams/invitations.hpp"
#include "pages/common/page.hpp"
#include "pages/common/pager.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

using VersionNumbers = std::map<SubmissionId, std::int64_t>;

constexpr std::int64_t kOwnSubmissionsPerPage = 20;
constexpr std::int64_t kPracticeMatchesPerPage = 8;
constexpr std::int64_t kComparisonsPerPage = 5;

// Returns the options of the forms that choose a version, newest first. A comparison offers the newest against the one
// in play, or against the one before if the newest is in play. Practice offers the version that practised last.
Json version_options(const Call& call, const Entrant& entrant, const std::vector<Submission>& sent,
                     const VersionNumbers& numbers) {
  Json options = Json::array();
  for (const Submission& each : std::views::reverse(sent)) {
    if (!numbers.contains(each.id)) continue;
    const bool is_newest_in_play = entrant.current == numbers.rbegin()->first;
    options.push_back(
        {{"id", number_of(each.id)},
         {"version", numbers.at(each.id)},
         {"filename", each.filename},
         {"current", is_in_play(each, entrant)},
         {"is_old", entrant.current && !is_newest_in_play ? entrant.current == each.id : options.size() == 1},
         {"has_practised", call.query_number("version") == numbers.at(each.id)}});
  }
  return options;
}

Json opponents_for(const Call& call, const League& league, const Entrant& own) {
  const std::string last = call.query("against").value_or("");
  Json opponents = {{"house", house_bot_rows(call, call.game(league.game), last)}, {"others", Json::array()}};
  for (const Entrant& other : league::entrants_in(call.database, league.id)) {
    if (other.id != own.id && other.current && other.status == Entrant::Status::active)
      opponents["others"].push_back({{"value", other.name}, {"label", other.name}, {"here", other.name == last}});
  }
  opponents["any_other"] = !opponents["others"].empty();
  opponents["any_house"] = !opponents["house"].empty();
  opponents["any"] = !opponents["house"].empty() || !opponents["others"].empty();
  return opponents;
}

void add_practice(const Call& call, const League& league, const Entrant& entrant, const VersionNumbers& numbers,
                  Json& data) {
  const Pager pager(call, kPracticeMatchesPerPage, "practice_before");
  const SeriesId practice = league::present_series(call.database, league.id, Series::Kind::practice).id;
  auto matches = league::list_matches(call.database, {.league = league.id,
                                                      .series = practice,
                                                      .entrant = entrant.id,
                                                      .order = MatchFilter::Order::newest_first,
                                                      .after = MatchId{pager.before()},
                                                      .most = pager.fetch_count()});
  const std::int64_t waiting = league::practice_waiting(call.database, entrant);
  data["practice_pager"] = pager.cut(matches, &ListedMatch::id);
  data.update({{"opponents", opponents_for(call, league, entrant)},
               {"waiting", waiting == 0 ? "" : say_count(call, "practice.waiting", waiting)},
               {"matches", match_rows(call, call.calendar(league.settings), matches, numbers)}});
}

// The first milestone that the reader has not passed is the next to beat.
Json progress_rows(const Call& call, const League& league) {
  const league::Calendar calendar = call.calendar(league.settings);
  Json rows = Json::array();
  bool has_next = false;
  for (const auto& [milestone, passed_at, is_playing, fixtures, share] :
       league::progress_of(call.database, league.id, *call.account)) {
    const bool is_next = !passed_at && !std::exchange(has_next, true);
    const std::int64_t percent = std::llround(100 * share);
    rows.push_back({{"name", milestone.name},
                    {"need", milestone.need},
                    {"house_bot", milestone.house_bot},
                    {"passed", passed_at ? calendar.day_of(*passed_at) : ""},
                    {"is_next", is_next},
                    {"is_playing", is_playing},
                    {"share", fixtures > 0 ? Json(percent) : Json()},
                    {"figures", say(call, "milestones.figures", {{"share", percent}, {"count", fixtures}})}});
  }
  return rows;
}

Response programs(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "nav.programs")}, {"live", true}};
  data["has_starters"] = !games::starters(call.game(league.game), call.locale).empty();
  const auto entrant = league::entrant_of(call.database, *call.account, league.id);
  data["milestones"] = progress_rows(call, league);
  data["team"] = entrant && entrant->is_team ? entrant->name : "";
  data["has_teams"] = data["team"] != "" || league::may_change_teams(league);
  data["is_invited"] = !league::teams_inviting(call.database, *call.account, league.id).empty();
  if (!entrant) return render_page(call, "programs", std::move(data), &league);

  const league::Calendar calendar = call.calendar(league.settings);
  std::vector<Submission> sent = league::submissions_of(call.database, entrant->id);
  const VersionNumbers numbers = version_numbers(sent);
  data.update({{"entrant", number_of(entrant->id)},
               {"out", out_of_play(call, *entrant)},
               {"versions", version_options(call, *entrant, sent, numbers)},
               {"may_compare", numbers.size() > 1},
               {"has_coach", league::has_coach(league)},
               {"late", league::is_past_deadline(league, time_now())}});
  data["pager"] = Pager(call, kOwnSubmissionsPerPage).cut(sent, &Submission::id);
  for (const Submission& each : sent) {
    Json& row = data["sent"].emplace_back(submission_row(call, calendar, each, *entrant));
    if (numbers.contains(each.id)) row["version"] = numbers.at(each.id);
  }
  add_practice(call, league, *entrant, numbers, data);
  std::vector<Comparison> comparisons = league::comparisons_of(call.database, entrant->id);
  data["comparisons_pager"] = Pager(call, kComparisonsPerPage, "comparisons_before").cut(comparisons, &Comparison::id);
  for (const Comparison& each : comparisons)
    data["comparisons"].push_back(comparison_row(call, calendar, league::game_of(call.database, each), each, numbers));
  return render_page(call, "programs", std::move(data), &league);
}

Submission submission_in_form(const Call& call) {
  auto submission =
      league::submission_for(call.database, *call.account, SubmissionId{call.number_in_form("submission")});
  if (!submission) throw HttpError(404, {"submission.not_yours"});
  return std::move(*submission);
}

Response practise(const Call& call) {
  const Submission own = submission_in_form(call);
  const std::string& opponent = call.form.text("opponent");
  league::ask_for_practice(call.database, *call.account, call.league(), own.id, opponent);
  const std::int64_t version = version_numbers(league::submissions_of(call.database, own.entrant)).at(own.id);
  return redirect(call,
                  current_path(call.request,
                               {{"version", std::to_string(version)}, {"against", opponent}, {"practice_before", ""}}),
                  "practice");
}

Response choose_from_list(const Call& call) {
  league::choose_submission(call.database, *call.account, submission_in_form(call));
  return redirect_back(call, "chosen");
}

Response start_comparison(const Call& call) {
  const ComparisonId id =
      league::start_comparison(call.database, *call.account, call.league(), SubmissionId{call.number_in_form("newer")},
                               SubmissionId{call.number_in_form("older")});
  return redirect(call, fmt::format("comparisons/{}", number_of(id)));
}

Response use_programs(const Call& call) {
  return run_action(call, {{"practise", practise}, {"choose", choose_from_list}, {"compare", start_comparison}});
}

}  // namespace

std::vector<Page> program_pages() {
  return {Page{"/leagues/{league}/programs", league::Right::use_account, programs, use_programs}.changed_by(
      league::Right::take_part)};
}

}  // namespace liga::web
