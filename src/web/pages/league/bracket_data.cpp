#include "pages/league/bracket_data.hpp"

#include <nlohmann/json.hpp>

#include <map>

#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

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

// Returns the winners' half with the finals, and then any losers' half. Each has a column for each round.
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

}  // namespace

Json ties_data(const Call& call, const league::Cup& cup, const std::optional<league::Cup>& earlier) {
  const std::optional<std::size_t> champion = cup.champion();
  return {{"champion", champion ? cup.entrants[*champion].name : ""}, {"halves", halves_of(call, cup, earlier)}};
}

}  // namespace liga::web
