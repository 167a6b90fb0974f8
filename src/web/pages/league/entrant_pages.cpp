// The page of an entrant, and the page that lists matches.
#include <algorithm>
#include <ranges>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/teams/teams.hpp"
#include "pages/common/page.hpp"
#include "pages/common/pager.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/league/table_data.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

using Order = MatchFilter::Order;

constexpr std::int64_t kRecentResults = 12;
constexpr std::int64_t kMatchesPerPage = 40;
constexpr std::int64_t kVersionsPerPage = 10;

Json recent_results(const Call& call, const Entrant& entrant, const std::vector<ListedMatch>& newest) {
  Json form = Json::array();
  for (const auto& match : std::views::reverse(newest)) {
    const std::size_t own = std::ranges::find(match.seats, entrant.id, &SeatedEntrant::entrant) - match.seats.begin();
    const std::string finish(name_of(match.result.bots[own].placing.finish));
    form.push_back({{"id", number_of(match.id)},
                    {"finish", finish},
                    {"letter", say(call, "finish." + finish + ".letter")},
                    {"word", say(call, "finish." + finish)}});
  }
  return form;
}

void add_versions(const Call& call, const Entrant& entrant, const league::Calendar& calendar, Json& data) {
  std::vector<Submission> sent = league::submissions_of(call.database, entrant.id);
  const auto numbers = version_numbers(sent);
  std::erase_if(sent, [&](const Submission& each) { return !numbers.contains(each.id); });
  data["pager"] = Pager(call, kVersionsPerPage).cut(sent, &Submission::id);
  for (const Submission& each : sent) {
    data["versions"].push_back({{"submission", number_of(each.id)},
                                {"number", numbers.at(each.id)},
                                {"when", calendar.say(each.submitted_at, call.locale)},
                                {"sender", entrant.is_team ? each.sender_name : ""},
                                {"current", is_in_play(each, entrant)}});
  }
}

Response profile(const Call& call) {
  const League league = call.league();
  const Entrant entrant = call.entrant(league, call.number_in_path("id"));
  const league::Calendar calendar = call.calendar(league.settings);
  const ChosenTable chosen = requested_table(call, league);
  const league::RatedTable table = call.rater.table(call.database, chosen.table());
  const auto newest = league::list_matches(call.database, {.league = league.id,
                                                           .entrant = entrant.id,
                                                           .order = Order::newest_first,
                                                           .most = kRecentResults,
                                                           .counted_in = table.series_for(entrant.id)});
  const auto faults = league::list_matches(
      call.database,
      {.league = league.id, .entrant = entrant.id, .only_faults = true, .order = Order::newest_first, .most = 3});

  Json data = {{"title", entrant.name},
               {"live", true},
               {"entrant", number_of(entrant.id)},
               {"query", chosen.query},
               {"choices", table_choices(call, chosen)},
               {"out", out_of_play(call, entrant)},
               {"private", league::may_see_private(entrant, call.account)},
               {"members", join(names_of(league::team_from(call.database, entrant).members), ", ")},
               {"form", recent_results(call, entrant, newest)},
               {"choice", chosen.choice},
               {"records", records_of(call, entrant, table)},
               {"larger_tables", has_larger_tables(call, chosen)},
               {"matches", match_rows(call, calendar, faults)}};
  add_versions(call, entrant, calendar, data);
  if (const auto row = std::ranges::find(table.rows, entrant.id, &Standing::entrant); row != table.rows.end()) {
    data["standing"] = standing_row(call, table, *row);
    data["standing"].update({{"place", ordinal(row->rank, call.locale)},
                             {"of", table.rows.size()},
                             {"range", league::rank_range(table.ratings->of(entrant.id), call.locale)}});
  }
  return render_page(call, "entrant", std::move(data), &league);
}

// Narrows the filter to exactly the matches that add up to an entrant's row of a table. If the query has `against`, it
// narrows it further to those that add up to one cell of the cross-table.
void narrow_to_table(const Call& call, const ChosenTable& chosen, const Entrant& entrant, MatchFilter& filter,
                     Json& data) {
  const league::RankedTable table = league::table_of(call.database, chosen.table());
  filter.counted_in = table.series_for(entrant.id);
  data["within"] = chosen.title;
  const auto against = call.query_number("against");
  if (!against) return;
  const Entrant other = call.entrant(chosen.league, *against);
  const PairTotals taken = league::taken_from_each(call.database, table, entrant.id)[other.id];
  filter.opponent = other.id;
  data["title"] = say(call, "matches.pair", {{"name", entrant.name}, {"other", other.name}});
  const bool is_larger = has_larger_tables(call, chosen);
  data["sum"] = say(call, is_larger ? "matches.sum_above" : "matches.sum",
                    {{"table", chosen.title},
                     {"name", entrant.name},
                     {"other", other.name},
                     {"points", is_larger ? points_figure(call, taken.points) : say_points(call, taken.points)},
                     {"matches", taken.matches}});
}

Response matches(const Call& call) {
  const League league = call.league();
  const ChosenTable chosen(call, league);
  const Pager pager(call, kMatchesPerPage);
  MatchFilter filter{.league = league.id,
                     .series = chosen.table().series,
                     .only_faults = call.query_flag("faults"),
                     .order = Order::newest_first,
                     .after = MatchId{pager.before()},
                     .most = pager.fetch_count()};
  Json data = {{"title", say(call, filter.only_faults ? "matches.faults" : "nav.matches")},
               {"live", true},
               {"only_faults", filter.only_faults},
               {"within", chosen.series ? chosen.title : ""},
               {"all_path", current_path(call.request, {{"faults", ""}, {"before", ""}})},
               {"faults_path", current_path(call.request, {{"faults", "1"}, {"before", ""}})}};
  if (const auto id = call.query_number("entrant")) {
    const Entrant entrant = call.entrant(league, *id);
    filter.entrant = entrant.id;
    if (const auto version = call.query_number("submission")) filter.submission = SubmissionId{*version};
    data.update({{"entrant", {{"id", *id}, {"name", entrant.name}}},
                 {"title", data.at("title").get<std::string>() + ": " + entrant.name}});
    if (call.query("against") || call.query_flag("counted")) narrow_to_table(call, chosen, entrant, filter, data);
  }
  std::vector<ListedMatch> found = league::list_matches(call.database, filter);
  data["pager"] = pager.cut(found, &ListedMatch::id);
  data["matches"] = match_rows(call, call.calendar(league.settings), found);
  return render_page(call, "matches", std::move(data), &league);
}

}  // namespace

std::vector<Page> entrant_pages() {
  using enum league::Right;
  return {{"/leagues/{league}/entrants/{id}", look, profile}, {"/leagues/{league}/matches", look, matches}};
}

}  // namespace liga::web
