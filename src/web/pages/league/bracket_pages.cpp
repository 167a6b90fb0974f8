// A cup's bracket: whole, or on the projector as it stood after a chosen stage.
#include <nlohmann/json.hpp>

#include <map>

#include "liga/league/standings/cups.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kRowsAtFullSize = 6;

Json tie_data(const Call& call, const league::Cup& cup, std::size_t index) {
  const rating::Bracket::Tie& tie = cup.bracket.ties()[index];
  const league::Cup::TiePlay play = cup.play_at(index);
  Json sides = Json::array();
  for (std::size_t side = 0; side < 2; ++side) {
    const std::optional<std::size_t> seed = tie.seeds[side];
    sides.push_back({{"name", seed ? cup.entrants[*seed].name : ""},
                     {"seed", seed ? std::to_string(*seed + 1) : ""},
                     {"points", play.stages > 0 ? points_figure(call, play.points[side]) : ""},
                     {"is_out", seed && cup.is_disqualified(*seed)},
                     {"has_won", seed && seed == tie.winner && !tie.is_skipped}});
  }
  // A bye of the first round is drawn, so that everyone is seen from the start. Other skipped ties only keep their
  // place.
  const bool is_bye = tie.is_skipped && tie.part == rating::Bracket::Part::winners;
  return {{"sides", std::move(sides)},
          {"is_bye", is_bye},
          {"between", play.stages > 0 ? Json{{"one", number_of(cup.seeds[cup.bracket.pair_at(index)[0]].entrant)},
                                             {"other", number_of(cup.seeds[cup.bracket.pair_at(index)[1]].entrant)}}
                                      : Json()},
          {"is_shown", is_bye || !tie.is_skipped},
          {"remark", league::remark_on(play).value_or(verbatim("")).text(call.locale)}};
}

// Returns the winners' half with the finals, and then any losers' half. Each has a column for each round. Rounds that
// had ended in `earlier` are left out, so that what is new fits on a screen.
Json halves_of(const Call& call, const league::Cup& cup, const std::optional<league::Cup>& earlier) {
  using Tie = rating::Bracket::Tie;
  const std::vector<Tie>& ties = cup.bracket.ties();
  std::map<bool, std::vector<Json>> halves;  // by whether it is the losers' half
  for (std::size_t first = 0, end = 0; first < ties.size(); first = end) {
    const Tie& head = ties[first];
    Json column = {{"heading", league::title_of(cup, head).text(call.locale)}};
    bool is_news = false;
    for (; end < ties.size() && ties[end].part == head.part && ties[end].round == head.round; ++end) {
      column["ties"].push_back(tie_data(call, cup, end));
      is_news = is_news || !(ties[end].is_skipped || (earlier && earlier->bracket.ties()[end].winner));
    }
    if (!is_news || (head.part == rating::Bracket::Part::final && head.round == 2 && !head.seeds[0])) continue;
    std::vector<Json>& columns = halves[head.part == rating::Bracket::Part::losers];
    column["joins_two"] = !columns.empty() && columns.back().at("ties").size() > end - first;
    columns.push_back(std::move(column));
  }
  Json data = Json::array();
  for (const auto& [is_losers, columns] : halves) data.push_back({{"columns", columns}});
  return data;
}

std::size_t rows_in(const Json& halves) {
  std::size_t rows = 0;
  for (const Json& half : halves) rows += half.at("columns").at(0).at("ties").size();
  return rows;
}

Json bracket_data(const Call& call, const Series& round, std::optional<std::int64_t> asked) {
  const league::Cup whole = league::cup_of(call.database, round);
  // Step 1 shows the draw, and each later step the winners of one more stage, after any replays.
  const std::int64_t last = std::ssize(whole.settled_stages) + 1;
  const std::int64_t step = std::min(asked.value_or(last), last);
  const auto cup_at = [&](std::int64_t other) {
    return league::cup_of(call.database, round, other <= 1 ? 0 : whole.settled_stages[other - 2]);
  };
  const auto path_of = [&](std::int64_t other) {
    return current_path(call.request, {{"round", std::to_string(round.number)}, {"step", std::to_string(other)}});
  };
  const league::Cup cup = asked ? cup_at(step) : whole;
  const Json halves = halves_of(call, cup, asked ? std::optional(cup_at(step - 1)) : std::nullopt);
  const std::optional<std::size_t> champion = cup.champion();
  return {{"round", round_row(call, call.calendar(round.settings), round)},
          {"halves", halves},
          {"crowded", rows_in(halves) > kRowsAtFullSize},
          {"champion", champion ? cup.entrants[*champion].name : ""},
          {"first_path", path_of(1)},
          {"previous_path", asked && step > 1 ? path_of(step - 1) : ""},
          {"next_path", step < last ? path_of(step + 1) : ""}};
}

Response bracket(const Call& call) {
  const League league = call.league();
  const std::optional<Series> round = league::chosen_cup(call.database, league.id, call.query_number("round"));
  const std::optional<std::int64_t> step = round ? call.query_number("step") : std::nullopt;
  Json data = {{"title", say(call, "cup.bracket")}, {"live", true}, {"bare", step.has_value()}};
  if (round) data.update(bracket_data(call, *round, step));
  return render_page(call, "bracket", std::move(data), &league);
}

}  // namespace

std::vector<Page> bracket_pages() { return {{"/leagues/{league}/bracket", league::Right::look, bracket}}; }

}  // namespace liga::web
