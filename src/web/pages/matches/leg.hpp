#pragma once

#include <optional>
#include <vector>

#include "liga/games/log_format.hpp"
#include "liga/league/matches/log_access.hpp"
#include "requests/call.hpp"

namespace liga::web {

// One leg of a fixture, reduced to what the reader may see of it.
struct Leg {
  Leg(const Call& call, StoredMatch whole);

  [[nodiscard]] const MatchResult& result() const { return stored.match.result; }
  [[nodiscard]] bool has_log() const;
  // Returns the number of the replay's last deal. The deal that a fault cut short is a step of the replay too.
  [[nodiscard]] int steps() const;

  StoredMatch stored;
  const games::Game& game;
  games::TableShape table;
  league::LogAccess access;
  std::optional<games::Perspective> viewer;  // set if the reader sees only their own seat
  // The places of the bots whose input, answers and standard error the reader may see.
  std::vector<std::size_t> private_places;
  // Those places, and under a judge also the others whose input and answers are in the log that the reader may see.
  std::vector<std::size_t> transcribed_places;
};

// Returns the data that the templates have of a bot's fault, or null if it made none.
Json fault_of(const Call& call, const BotResult& bot);

// Returns the "bots" of the template "scoreboard".
Json scoreboard_of(const Call& call, const Leg& leg);

}  // namespace liga::web
