#pragma once

#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/model/json.hpp"
#include "liga/model/match_record.hpp"
#include "liga/rating/lead.hpp"

namespace liga::cli {

// Adds up each bot's big blinds for every 100 hands, in a game that has blinds. `liga match` owns one.
class WinRates {
 public:
  explicit WinRates(const std::vector<std::string>& names);

  void add(const games::Game& game, const FixtureRecord& record);
  [[nodiscard]] bool empty() const { return bots_.front().as_played.units() == 0; }
  [[nodiscard]] Json json() const;
  void print() const;

 private:
  // The unit of both rates is 100 hands.
  struct Bot {
    std::string name;
    rating::RunningRatio as_played{};
    rating::RunningRatio by_equity{};
  };

  std::vector<Bot> bots_;
};

}  // namespace liga::cli
