// What must hold of every game. A new game adds one entry to adapters().

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/games/match_log.hpp"
#include "liga/games/replay.hpp"
#include "support/chance.hpp"
#include "support/play.hpp"

namespace liga::games {
namespace {

using test::Chance;

struct Adapter {
  std::vector<std::string> settings;
  std::string (*legal_answer)(std::size_t seat, const std::string& input, Chance& chance);
  std::optional<std::int64_t> sum_of_scores;  // unless its rules let some vanish
  // Whether the seat is shown the card at this place of the shuffled pack before it has finished answering in the deal.
  bool (*sees)(std::size_t seat, int leg, std::size_t place);
};

std::string poker_answer(std::size_t seat, const std::string& input, Chance& chance) {
  if (input.empty()) return "reg: " + std::to_string(1111 * (seat + 1)) + (seat % 2 == 0 ? " bot need_notify" : " bot");
  const std::int64_t roll = chance.below(100);
  return roll < 25 ? "fold" : roll < 85 ? "call" : roll < 99 ? "raise " + std::to_string(chance.below(200)) : "all_in";
}

template <std::size_t kSeats>
bool poker_sees(std::size_t seat, int leg, std::size_t place) {
  return place < 5 || (place - 5) / 2 == (seat + kSeats + 1 - leg) % kSeats;
}

// By the game's name, with a suffix for a variant.
const std::map<std::string, Adapter>& adapters() {
  static const std::map<std::string, Adapter> known = {
      {"blef",
       {{"deals=200", "stake_every=20"},
        [](std::size_t, const std::string& input, Chance& chance) {
          const std::int64_t bid = chance.below(300) == 0 ? 99999 : test::last_numbers(input)[3] + chance.below(20);
          return std::to_string(bid) + " " + std::to_string(chance.below(30));
        },
        2000,
        [](std::size_t seat, int leg, std::size_t place) { return place / 3 == (leg == 1 ? seat : 1 - seat); }}},
      {"holdem", {{"deals=8", "rules=standard"}, poker_answer, 32000, poker_sees<8>}},
      {"holdem_contest",
       {{"deals=12", "seats=3", "buy_in=100", "bankroll=1500"}, poker_answer, std::nullopt, poker_sees<3>}},
  };
  return known;
}

// In one deal, moves round all the cards that one seat cannot see.
class Redealer final : public Shuffler {
 public:
  Redealer(const Key& key, int deal, std::function<bool(std::size_t)> seen)
      : fair_(key), deal_(deal), seen_(std::move(seen)) {}

  void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const override {
    fair_.shuffle(deal, pack, count);
    std::uint8_t* first_hidden = nullptr;
    for (std::size_t place = 0; deal == deal_ && place < pack.size(); ++place) {
      if (seen_(place)) continue;
      if (first_hidden == nullptr) first_hidden = &pack[place];
      std::swap(*first_hidden, pack[place]);
    }
  }

 private:
  KeyedShuffler fair_;
  int deal_;
  std::function<bool(std::size_t)> seen_;
};

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(adapters().contains(GetParam()));
    settings.assign(game.settings, adapter().settings);
  }

  [[nodiscard]] static const Adapter& adapter() { return adapters().at(GetParam()); }
  static Key key(int seed) { return Key::from_seed(std::to_string(seed)); }
  [[nodiscard]] int leg(int seed) const { return 1 + seed % game.rules(settings)->table().legs; }

  // One answer in `nonsense` is random bytes.
  [[nodiscard]] test::Game play(int seed, const Shuffler& shuffler, std::int64_t nonsense = 0) const {
    Chance chance(seed);
    return test::play(game, settings, key(seed), shuffler, leg(seed), [&](std::size_t seat, const std::string& input) {
      if (nonsense != 0 && chance.below(nonsense) == 0)
        return chance.text(std::string_view("0123456789 -+.x\t\0\xFF", 18), 12);
      return adapter().legal_answer(seat, input, chance);
    });
  }
  [[nodiscard]] test::Game play(int seed, std::int64_t nonsense = 0) const {
    return play(seed, KeyedShuffler(key(seed)), nonsense);
  }

  const Game& game = named(GetParam().substr(0, GetParam().find('_')));
  Settings settings = Settings::of(game.settings);
};

TEST_P(Conformance, RandomPlayEndsAndConservesTheScore) {
  for (int seed = 0; seed < 60; ++seed) {
    const Result result = play(seed).match.result;
    std::int64_t sum = 0;
    for (const BotResult& bot : result.bots) {
      EXPECT_FALSE(bot.fault);
      sum += bot.placing.score;
    }
    EXPECT_GT(result.deals, 0);
    EXPECT_EQ(sum, adapter().sum_of_scores.value_or(sum));
  }
}

TEST_P(Conformance, ARecordReplaysToTheSameResultAndInput) {
  const auto rules = game.rules(settings);
  for (int seed = 0; seed < 60; ++seed) {
    const test::Game played = play(seed, seed % 2 == 0 ? 0 : 40);
    EXPECT_EQ(verify(*rules, played.match).value_or(Difference()).what, "");
    EXPECT_EQ(replay(*rules, played.match).input, played.input);
  }
}

TEST_P(Conformance, ALogReadsBackAsTheSameMatch) {
  const auto rules = game.rules(settings);
  for (int seed = 0; seed < 10; ++seed) {
    const Match match = play(seed, 200).match;
    std::string text;
    write_log(*rules, match, StandardError::include, [&](std::string_view lines) { text += lines; });
    LogParser parser("log");
    std::optional<LoggedMatch> logged;
    for (const std::string_view line : split(trim(text), '\n')) logged = parser.take(line);
    ASSERT_TRUE(logged);
    EXPECT_EQ(rules->read_deals(logged->deal_lines), match.deals);
    EXPECT_EQ(logged->match.key, match.key);
    EXPECT_EQ(logged->match.result.bots[0].fault, match.result.bots[0].fault);
    EXPECT_EQ(std::ssize(rules->report(match.deals, {"a", "b", "c", "d", "e", "f", "g", "h"}, {}).rows),
              match.result.deals);
  }
}

TEST_P(Conformance, RedealingHiddenCardsLeavesASeatsBytesUnchanged) {
  int others_noticed = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const test::Game fair = play(seed);
    const std::size_t seat = (seed / 2) % fair.input.size();
    const int deal = 1 + seed % fair.match.result.deals;
    const test::Game redealt = play(
        seed, Redealer(key(seed), deal, [&](std::size_t place) { return adapter().sees(seat, leg(seed), place); }));
    const auto so_far = [&](const test::Game& played, std::size_t whose) {
      return played.input[whose].substr(0, played.sent_by[whose][deal - 1]);
    };
    EXPECT_EQ(so_far(redealt, seat), so_far(fair, seat));
    const std::size_t other = (seat + 1) % fair.input.size();
    others_noticed += so_far(redealt, other) != so_far(fair, other) ? 1 : 0;
  }
  EXPECT_GT(others_noticed, 20) << "the redealing itself must show";
}

TEST_P(Conformance, AChangedByteIsCaughtOrChangesOnlyWhatTheBotsChose) {
  const auto rules = game.rules(settings);
  Chance chance(1);
  int caught = 0;
  for (int round = 0; round < 100; ++round) {
    Match match = play(round % 5).match;
    char& byte = match.deals[chance.below(std::ssize(match.deals))];
    byte = static_cast<char>(byte ^ (1 + chance.below(255)));
    try {
      caught += verify(*rules, match) ? 1 : 0;
    } catch (const Damaged&) {
      ++caught;
    }
  }
  EXPECT_GT(caught, 60);
}

TEST_P(Conformance, AnotherKeyOrResultDoesNotVerify) {
  const auto rules = game.rules(settings);
  Match forged = play(1).match;
  ++forged.result.bots[0].placing.points;
  EXPECT_EQ(verify(*rules, forged).value().deal, 0);
  forged = play(1).match;
  forged.key = key(2);
  EXPECT_EQ(verify(*rules, forged).value().deal, 1);
}

std::vector<std::string> every_game() {
  std::vector<std::string> names;
  std::ranges::transform(all(), std::back_inserter(names), &Game::name);
  for (const auto& entry : adapters()) {
    if (contains(entry.first, "_")) names.push_back(entry.first);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(every_game()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace liga::games
