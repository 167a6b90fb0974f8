// A cup's bracket: whole, or on the projector as it stood after a chosen stage.
#include <nlohmann/json.hpp>

#include "liga/league/standings/cups.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "requests/links.hpp"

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
                     {"has_won", seed && seed == tie.winner && !tie.is_skipped}});
  }
  // A bye of the first round is drawn, so that everyone is seen from the start. Other skipped ties only keep their
  // place.
  const bool is_bye = tie.is_skipped && tie.part == rating::Bracket::Part::winners;
  return {{"sides", std::move(sides)},
          {"is_bye", is_bye},
          {"is_shown", is_bye || !tie.is_skipped},
          {"remark", league::remark_on(play).value_or(verbatim("")).text(call.locale)}};
}

// Returns the winners' half with the finals, and then any losers' half. Each has a column for each round.
Json halves_of(const Call& call, const league::Cup& cup) {
  const std::vector<rating::Bracket::Tie>& ties = cup.bracket.ties();
  Json halves = Json::array();
  for (std::size_t first = 0, end = 0; first < ties.size(); first = end) {
    Json column = {{"heading", league::title_of(cup, ties[first]).text(call.locale)}};
    bool is_played = false;
    for (; end < ties.size() && ties[end].part == ties[first].part && ties[end].round == ties[first].round; ++end) {
      column["ties"].push_back(tie_data(call, cup, end));
      is_played = is_played || !ties[end].is_skipped;
    }
    const bool may_not_come =
        ties[first].part == rating::Bracket::Part::final && ties[first].round == 2 && !ties[first].seeds[0];
    if (is_played && !may_not_come)
      halves[ties[first].part == rating::Bracket::Part::losers ? 1 : 0]["columns"].push_back(std::move(column));
  }
  return halves;
}

Response bracket(const Call& call) {
  const League league = call.league();
  const std::optional<Series> round = league::chosen_cup(call.database, league.id, call.query_number("round"));
  // Step 1 shows the draw, and each later step the results of one more stage.
  const std::optional<std::int64_t> step = round ? call.query_number("step") : std::nullopt;
  Json data = {{"title", say(call, "cup.bracket")}, {"live", true}, {"bare", step.has_value()}};
  if (round) {
    const league::Cup whole = league::cup_of(call.database, *round);
    const league::Cup cup = step ? league::cup_of(call.database, *round, *step - 1) : whole;
    const auto path_of = [&](std::int64_t other) {
      return current_path(call.request, {{"round", std::to_string(round->number)}, {"step", std::to_string(other)}});
    };
    const std::optional<std::size_t> champion = cup.bracket.ties().back().winner;
    data.update({{"round", round_row(call, call.calendar(round->settings), *round)},
                 {"halves", halves_of(call, cup)},
                 {"champion", champion ? cup.entrants[*champion].name : ""},
                 {"first_path", path_of(1)},
                 {"previous_path", step && cup.stages > 0 ? path_of(cup.stages) : ""},
                 {"next_path", cup.stages < whole.stages ? path_of(cup.stages + 2) : ""}});
  }
  return render_page(call, "bracket", std::move(data), &league);
}

}  // namespace

std::vector<Page> bracket_pages() { return {{"/leagues/{league}/bracket", league::Right::look, bracket}}; }

}  // namespace liga::web
