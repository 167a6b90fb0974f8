#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/core/text.hpp"
#include "liga/games/game.hpp"

namespace liga::test {

// A seat's answer, given everything that it has been sent.
using Strategy = std::function<std::string(std::size_t seat, const std::string& input)>;

struct Game {
  Match match;
  std::vector<std::string> input;                 // by seat
  std::vector<std::vector<std::size_t>> sent_by;  // by seat: how much of its input had come by the end of each deal
};

// A referee with no processes. Each answer takes a millisecond.
inline Game play(const games::Game& game, const Settings& settings, const SecretKey& key, const Shuffler& shuffler,
                 int leg, const Strategy& strategy) {
  const auto rules = game.rules(settings);
  const games::TableShape table = rules->table();
  const std::size_t seats = table.entrant_at.size();
  Game played{{game.id(), Settings::of(game.settings, settings), key, {.fixture = 1, .leg = leg}},
              std::vector<std::string>(seats),
              std::vector<std::vector<std::size_t>>(seats)};
  MatchResult& result = played.match.result;
  for (std::size_t i = 0; i < table.entrants; ++i) result.bots.push_back({"bot" + std::to_string(i)});
  result.last_told.assign(seats, table.time_control.time);
  played.match.standard_error.resize(table.entrants);

  const auto state = rules->start(shuffler, leg);
  for (bool first = true; !state->over(); first = false) {
    for (std::size_t seat = 0; seat < seats; ++seat) {
      if (!first && state->due()[seat] && result.last_told[seat].count() > 0) --result.last_told[seat];
      state->tell(games::seat_at(seat), result.last_told[seat], played.input[seat]);
      played.sent_by[seat].resize(state->deal());
      played.sent_by[seat].back() = played.input[seat].size();
    }
    for (std::size_t seat = 0; seat < seats; ++seat) {
      const auto violation =
          state->due()[seat] ? state->answer(games::seat_at(seat), strategy(seat, played.input[seat])) : std::nullopt;
      if (!violation) continue;
      result.bots[table.entrant_at[seat]].fault = Fault{violation->kind, state->deal(), violation->message};
      state->forfeit(games::seat_at(seat));
    }
    state->advance();
  }
  for (std::size_t seat = 0; seat < seats; ++seat)
    state->tell(games::seat_at(seat), result.last_told[seat], played.input[seat]);
  const games::MatchOutcome outcome = state->outcome();
  result.deals = outcome.deals;
  for (std::size_t i = 0; i < table.entrants; ++i) result.bots[i].placing = outcome.placings[i];
  played.match.deals = state->take_deals();
  return played;
}

// The numbers on the last line of `input`.
inline std::vector<std::int64_t> last_numbers(const std::string& input) {
  std::vector<std::int64_t> numbers;
  const char* rest = input.c_str() + (input.rfind('\n', input.size() - 2) + 1);
  for (char* end = nullptr; *rest != '\n'; rest = end) numbers.push_back(std::strtoll(rest, &end, 10));
  return numbers;
}

// The words after the last number of `input`, which counts them.
inline std::vector<std::string> last_list(const std::string& input) {
  const std::vector<std::string_view> words =
      split(trim(std::string_view(input).substr(input.rfind('\n', input.size() - 2) + 1)), ' ');
  auto first = words.end();
  while (!parse_integer(first[-1])) --first;
  return {first, words.end()};
}

}  // namespace liga::test
