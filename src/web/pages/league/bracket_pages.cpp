// A cup's bracket: whole, or on the projector as it stood after a chosen stage.
#include <nlohmann/json.hpp>

#include "liga/league/standings/cups.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/league/bracket_data.hpp"
#include "pages/pages.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kRowsAtFullSize = 6;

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
  Json data = ties_data(call, cup, asked ? std::optional(cup_at(step - 1)) : std::nullopt);
  data.update({{"round", round_row(call, call.calendar(round.settings), round)},
               {"crowded", rows_in(data.at("halves")) > kRowsAtFullSize},
               {"first_path", path_of(1)},
               {"previous_path", asked && step > 1 ? path_of(step - 1) : ""},
               {"next_path", step < last ? path_of(step + 1) : ""}});
  return data;
}

Response bracket(const Call& call) {
  const League league = call.league();
  const std::optional<Series> round = league::chosen_cup(call.database, league.id, call.query_number("round"));
  const std::optional<std::int64_t> step = round ? call.query_number("step") : std::nullopt;
  Json data = {{"title", say(call, "cup.bracket")}, {"live", true}, {"bare", step.has_value()}};
  if (round) {
    data.update(bracket_data(call, *round, step));
  } else {
    const std::optional<std::int64_t> undrawn = league::undrawn_cup(call.database, league.id);
    data["no_bracket"] = undrawn ? say(call, "cup.undrawn", {{"round", *undrawn}}) : say(call, "cup.none");
  }
  return render_page(call, "bracket", std::move(data), &league);
}

}  // namespace

std::vector<Page> bracket_pages() { return {{"/leagues/{league}/bracket", league::Right::look, bracket}}; }

}  // namespace liga::web
