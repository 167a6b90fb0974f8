// The pages of the coach's report and of a comparison of two versions.
#include <nlohmann/json.hpp>

#include <cmath>

#include "liga/league/insights/insights.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "pages/common/chart.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kChartPoints = 80;

League league_of(const Call& call, EntrantId entrant) {
  return league::league_by_id(call.database, league::entrant_by_id(call.database, entrant).league);
}

// The vertical axis is logarithmic, since small bids would otherwise be invisible beside a whole stack.
Json habits_chart(const Call& call, const coach::Assessment& report, double coach::TypicalAmounts::*amount,
                  const char* title) {
  const std::vector<coach::Hand>& hands = coach::hands_by_strength();
  const auto [stake, cap] = report.depth;
  Chart chart({0, coach::Hand::kCount - 1}, {std::log(stake), std::log(cap)}, say(call, title));
  for (const auto* habits : {&report.own, &report.master}) {
    std::vector<Chart::Point> points;
    for (const coach::TypicalAmounts& habit : *habits)
      points.push_back({static_cast<double>(points.size()), std::log(habit.*amount)});
    chart.add_line(points, habits == &report.own ? 0 : 1, habits == &report.own ? say(call, "coach.yours") : "master");
  }
  for (int chips = stake; 2 * chips <= cap; chips *= 4) chart.mark_up(std::log(chips), std::to_string(chips));
  chart.mark_up(std::log(cap), std::to_string(cap));
  for (const int digits : {124, 128, 112, 155, 123, 888}) {
    const auto place =
        std::ranges::find(hands, digits, [](const coach::Hand& hand) { return hand.digits(); }) - hands.begin();
    chart.mark_across(static_cast<double>(place), std::to_string(digits));
  }
  return chart.json();
}

Json report_for(const Call& call, const coach::Assessment& report) {
  Json leaks = Json::array();
  for (const coach::Leak& leak : report.leaks)
    leaks.push_back({{"habit", leak.habit(report.depth, call.locale)},
                     {"advice", sentence_html(leak.tip.text(call.locale))},
                     {"cost", decimal(leak.cost, 2, call.locale)}});
  return {{"figure", decimal(report.exploitability, 2, call.locale)},
          {"bar", report.varies ? decimal(std::max(report.error, 0.01), 2, call.locale) : ""},
          {"stake", report.depth.stake},
          {"chips", report.depth.cap},
          {"method", say(call, report.varies ? "coach.sampled" : "coach.exact", {{"answers", report.answers}})},
          {"any_leak", !leaks.empty()},
          {"leaks", std::move(leaks)},
          {"bids", habits_chart(call, report, &coach::TypicalAmounts::bid, "coach.bids")},
          {"limits", habits_chart(call, report, &coach::TypicalAmounts::limit, "coach.limits")}};
}

Response coach_page(const Call& call) {
  const Submission submission = call.submission();
  const League league = league_of(call, submission.entrant);
  if (!league::has_coach(league)) throw HttpError(404, {"insight.no_coach"});
  const league::CoachAdvice advice = league::advice_on(call.database, league, submission.id);
  return render_page(call, "coach",
                     {{"title", say(call, "coach.title") + ": " + submission.filename},
                      {"live", true},
                      {"submission", number_of(submission.id)},
                      {"waiting", advice.waiting},
                      {"refusal", sentence_html(advice.refusal[static_cast<std::size_t>(call.locale)])},
                      {"report", advice.report ? report_for(call, *advice.report) : Json()}},
                     &league);
}

Response ask_coach(const Call& call) {
  const Submission submission = call.submission();
  league::ask_coach(call.database, league_of(call, submission.entrant), submission);
  return redirect_back(call);
}

Comparison comparison_in(const Call& call) {
  auto comparison = league::comparison_for(call.database, *call.account, ComparisonId{call.number_in_path("id")});
  if (!comparison) throw HttpError(404, {"comparison.none"});
  return std::move(*comparison);
}

Json evidence_chart(const Call& call, const Comparison& comparison, int legs) {
  constexpr double kBound = rating::SequentialTest::kBound;
  const std::size_t played = comparison.results.size();
  const double width = static_cast<double>(
      comparison.status == Comparison::Status::playing ? played + played / 4 + 20 : std::max<std::size_t>(played, 1));
  std::vector<Chart::Point> points;
  for (std::size_t step = 0; step <= std::min(played, kChartPoints); ++step) {
    const std::size_t fixtures = played <= kChartPoints ? step : step * played / kChartPoints;
    points.push_back(
        {static_cast<double>(fixtures),
         std::clamp(league::state_of_comparison(comparison, legs, fixtures).finding.evidence, -kBound, kBound)});
  }
  Chart chart({0, width}, {-kBound, kBound}, say(call, "comparison.chart"));
  chart.add_line(points, 1, say(call, "comparison.chart"));
  chart.add_line({{0, kBound}, {width, kBound}}, 2, say(call, "comparison.stronger"));
  chart.add_line({{0, -kBound}, {width, -kBound}}, 3, say(call, "comparison.not_stronger"));
  chart.mark_up(kBound, say(call, "comparison.yes"));
  chart.mark_up(0, "?");
  chart.mark_up(-kBound, say(call, "comparison.no"));
  return chart.json();
}

Response comparison_page(const Call& call) {
  const Comparison comparison = comparison_in(call);
  const League league = league_of(call, comparison.entrant);
  const games::Game& game = league::game_of(call.database, comparison);
  const int legs = game.table(comparison.settings).legs;
  const rating::Lead lead = league::state_of_comparison(comparison, legs, comparison.results.size()).lead;
  Json data = comparison_row(call, call.calendar(league.settings), game, comparison,
                             version_numbers(league::submissions_of(call.database, comparison.entrant)));
  const Entrant entrant = league::entrant_by_id(call.database, comparison.entrant);
  const bool is_stronger = comparison.status == Comparison::Status::stronger;
  data.update({{"live", true},
               {"playing", comparison.status == Comparison::Status::playing},
               {"is_chosen", is_stronger && entrant.current == comparison.newer},
               {"may_choose", is_stronger && entrant.current != comparison.newer &&
                                  league::may_choose(league, entrant, *call.account)},
               {"fixtures", comparison.results.size()},
               {"lead", with_sign(std::llround(lead.elo))},
               {"bar", std::llround(std::max(lead.error, 1.0))},
               {"chart", evidence_chart(call, comparison, legs)}});
  return render_page(call, "comparison", std::move(data), &league);
}

Response stop(const Call& call) {
  league::stop_comparison(call.database, *call.account, comparison_in(call).id);
  return redirect_back(call);
}

Response choose_newer(const Call& call) {
  const Submission newer = league::submission_by_id(call.database, comparison_in(call).newer);
  league::choose_submission(call.database, *call.account, newer);
  return redirect_back(call, "chosen");
}

Response use_comparison(const Call& call) { return run_action(call, {{"stop", stop}, {"choose", choose_newer}}); }

}  // namespace

std::vector<Page> insight_pages() {
  using enum league::Right;
  return {{"/submissions/{id}/coach", use_account, coach_page, ask_coach},
          Page{"/comparisons/{id}", use_account, comparison_page, use_comparison}.changed_by(take_part)};
}

}  // namespace liga::web
