#pragma once

#include <nlohmann/json.hpp>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/games/match_log.hpp"
#include "support/games.hpp"
#include "targets.hpp"

// What is done with a recorded match, whatever its game.
namespace liga::fuzz {

// All that the commands and pages do with a match.
inline void show(const games::Game& game, const Match& match) {
  games::expect_fit(game, match);
  const auto format = game.log_format(match.rules);
  for (const auto& viewer :
       {std::optional<games::Perspective>(), std::optional(games::Perspective::of(match.result, 0))}) {
    const games::DisplayOptions options{names_of(match.result.bots), {}, viewer, Locale::pl};
    (void)format->report(match.deals, options);
    (void)format->scenes(match.deals, options);
  }
  games::write_log(game, match, [](std::string_view) {});
  (void)games::write_view(game, match, 0);
}

inline void read_log(std::string_view input) {
  games::LogParser parser("log");
  for (const std::string_view line : split(input, '\n')) {
    auto logged = parser.take(line);
    if (!logged) continue;
    const games::Game& game = games::decode_deals(test::catalogue(), *logged);
    (void)games::verify(game, logged->match, logged->deal_lines);
    show(game, logged->match);
  }
  parser.finish();
}

// The input stands for the stored deals of `sample`.
inline Target stored(const games::Game& game, const Match& sample) {
  return {[&game, sample](std::string_view input) {
            Match match = sample;
            match.deals = input;
            (void)games::verify(game, match);
            show(game, match);
          },
          {sample.deals}};
}

}  // namespace liga::fuzz
