// What must hold of every game. A new game adds one entry to adapters().

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <numeric>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "liga/games/cards.hpp"
#include "liga/games/match_log.hpp"
#include "liga/games/replay.hpp"
#include "support/chance.hpp"
#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::games {
namespace {

using test::Chance;

struct Adapter {
  std::vector<std::string> settings;
  std::string (*legal_answer)(std::size_t seat, const std::string& input, Chance& chance);
  std::optional<Score> sum_of_scores;  // unless its rules let some vanish
  // Whether the seat is shown the card at this place of the shuffled pack before it has finished answering in the deal.
  // A game in which the play shows cards has none, and the test goes by which cards the seat has been told of.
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

std::string listed_move(std::size_t /*seat*/, const std::string& input, Chance& chance) {
  const std::vector<std::string> moves = test::last_list(input);
  return moves[chance.below(std::ssize(moves))];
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
      {"holdem", {{"deals=8"}, poker_answer, 32000, poker_sees<8>}},
      {"holdem_contest",
       {{"rules=contest", "deals=12", "seats=3", "buy_in=100", "bankroll=1500"},
        poker_answer,
        std::nullopt,
        poker_sees<3>}},
      {"septica", {{"deals=3"}, listed_move}},
      {"septica_solo", {{"deals=3", "mode=solo"}, listed_move}},
      {"septica_duel", {{"deals=3", "mode=duel", "laps=when_cut"}, listed_move}},
      {"bridge", {{"deals=2"}, listed_move, 0}},
  };
  return known;
}

// In one deal, moves round all the cards that one seat cannot see.
class Redealer final : public Shuffler {
 public:
  using Seen = std::function<bool(std::size_t place, std::uint8_t card)>;

  Redealer(const SecretKey& key, int deal, Seen seen) : fair_(key), deal_(deal), seen_(std::move(seen)) {}

  void shuffle(int deal, std::span<std::uint8_t> pack, std::size_t count) const override {
    fair_.shuffle(deal, pack, count);
    std::uint8_t* first_hidden = nullptr;
    for (std::size_t place = 0; deal == deal_ && place < pack.size(); ++place) {
      if (seen_(place, pack[place])) continue;
      if (first_hidden == nullptr) first_hidden = &pack[place];
      std::swap(*first_hidden, pack[place]);
    }
  }

 private:
  KeyedShuffler fair_;
  int deal_;
  Seen seen_;
};

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    ASSERT_TRUE(adapters().contains(GetParam()));
    settings.assign(game.settings, adapter().settings);
    format = game.log_format(settings);
  }

  [[nodiscard]] static const Adapter& adapter() { return adapters().at(GetParam()); }
  static SecretKey key(int seed) { return SecretKey::from_seed(std::to_string(seed)); }
  [[nodiscard]] int leg(int seed) const { return 1 + seed % game.table(settings).legs; }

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

  // The input of a seat and of the next, first as dealt and then with the cards that the former cannot see moved.
  struct Inputs {
    std::array<std::string, 2> own;
    std::array<std::string, 2> next;
  };

  // To the end of a deal.
  [[nodiscard]] Inputs redeal_by_place(int seed) const {
    const test::Game fair = play(seed);
    const std::size_t seat = (seed / 2) % fair.input.size();
    const int deal = 1 + seed % fair.match.result.deals;
    const auto seen = [&](std::size_t place, std::uint8_t) { return adapter().sees(seat, leg(seed), place); };
    const test::Game redealt = play(seed, Redealer(key(seed), deal, seen));
    const auto both = [&](std::size_t whose) {
      return std::array{fair.input[whose].substr(0, fair.sent_by[whose][deal - 1]),
                        redealt.input[whose].substr(0, redealt.sent_by[whose][deal - 1])};
    };
    return {both(seat), both((seat + 1) % fair.input.size())};
  }

  // To the first question of a seat that holds cards. Until then the others play the cards that it is told of.
  [[nodiscard]] Inputs redeal_by_mention(int seed) const {
    const test::Game fair = play(seed);
    const std::size_t seats = std::min<std::size_t>(fair.input.size(), 4);
    const auto start_of = [](const std::string& input) {
      return input.substr(0, input.find('\n', input.find('\n') + 1));
    };
    const std::size_t seat = (seed / 2) % seats;
    const std::string told = start_of(fair.input[seat]);
    const auto place_of = [&](const std::string& word, std::size_t from) {
      return (told + " ").find(" " + word + " ", from);
    };
    // A contract looks like a card, and is the word after the time.
    const std::size_t cards_from = told.find(' ', told.find('\n')) + 1;
    const Redealer redealer(key(seed), 1, [&](std::size_t, std::uint8_t card) {
      return place_of(text_of(Card{card}), cards_from) != std::string::npos;
    });
    const test::Game redealt =
        test::play(game, settings, key(seed), redealer, leg(seed), [&](std::size_t whose, const std::string& input) {
          return std::ranges::min(test::last_list(input), {}, [&](const std::string& move) {
            return place_of(move, whose < seats ? cards_from : 0);
          });
        });
    const std::size_t next = (seat + 1) % seats;
    return {{told, start_of(redealt.input[seat])}, {start_of(fair.input[next]), start_of(redealt.input[next])}};
  }

  const Game& game = test::catalogue().named(GetParam().substr(0, GetParam().find('_')));
  Settings settings = Settings::of(game.settings);
  std::unique_ptr<LogFormat> format;
};

TEST_P(Conformance, RandomPlayEndsAndConservesTheScore) {
  for (int seed = 0; seed < 60; ++seed) {
    const MatchResult result = play(seed).match.result;
    Score sum;
    for (const BotResult& bot : result.bots) {
      EXPECT_FALSE(bot.fault);
      sum += bot.placing.score;
    }
    EXPECT_GT(result.deals, 0);
    EXPECT_EQ(sum, adapter().sum_of_scores.value_or(sum));
  }
}

TEST_P(Conformance, ARecordReplaysToTheSameResultAndInput) {
  for (int seed = 0; seed < 60; ++seed) {
    const test::Game played = play(seed, seed % 2 == 0 ? 0 : 40);
    EXPECT_EQ(verify(game, played.match).value_or(Mismatch()).what.text(), "");
    EXPECT_EQ(replay(game, played.match).input, played.input);
  }
}

TEST_P(Conformance, ALogReadsBackAsTheSameMatch) {
  for (int seed = 0; seed < 10; ++seed) {
    const Match match = play(seed, 200).match;
    std::string text;
    write_log(game, match, [&](std::string_view lines) { text += lines; });
    LogParser parser("log");
    std::optional<LoggedMatch> logged;
    for (const std::string_view line : split(trim(text), '\n')) logged = parser.take(line);
    ASSERT_TRUE(logged);
    EXPECT_EQ(format->read_deals(logged->deal_lines), match.deals);
    EXPECT_EQ(logged->match.key, match.key);
    EXPECT_EQ(logged->match.result.bots[0].fault, match.result.bots[0].fault);
    const MatchReport report = format->report(match.deals, {.names = {"a", "b", "c", "d", "e", "f", "g", "h"}});
    EXPECT_EQ(std::ranges::count_if(report.rows, [](const auto& row) { return !row[0].empty(); }), match.result.deals);
  }
}

TEST_P(Conformance, NoNumberInALogMayBeAFractionOrBeyondAnyInteger) {
  std::string text;
  write_log(game, play(1).match, [&](std::string_view lines) { text += lines; });
  const auto differs = [&](const std::string& log) {
    LogParser parser("log");
    std::optional<LoggedMatch> logged;
    try {
      for (const std::string_view line : split(trim(log), '\n')) logged = parser.take(line);
      logged.value().match.deals = format->read_deals(logged->deal_lines);
      return verify(game, logged->match, logged->deal_lines).has_value();
    } catch (const Error&) {
      return true;
    }
  };
  ASSERT_FALSE(differs(text));
  for (const std::string key :
       {"\"leg\":", "\"fixture\":", "\"leader\":", "\"rotation\":", "\"moves\":[[", "\"cards\":[["}) {
    const std::size_t start = text.find(key);
    for (const char* ending : {".5", ".2e111"})
      EXPECT_TRUE(start == std::string::npos || differs(std::string(text).insert(start + key.size() + 1, ending)))
          << key;
  }
}

TEST_P(Conformance, RedealingHiddenCardsLeavesASeatsBytesUnchanged) {
  int others_noticed = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Inputs inputs = adapter().sees == nullptr ? redeal_by_mention(seed) : redeal_by_place(seed);
    EXPECT_EQ(inputs.own[1], inputs.own[0]);
    others_noticed += inputs.next[1] != inputs.next[0] ? 1 : 0;
  }
  EXPECT_GT(others_noticed, 20) << "the redealing itself must show";
}

TEST_P(Conformance, TheExchangesOfTheDealsAddUpToEachSeatsInput) {
  const test::Game played = play(1);
  const auto moves = format->moves(played.match.deals);
  for (std::size_t seat = 0; seat < played.input.size(); ++seat) {
    std::string sent;
    std::size_t answers = 0;
    for (int deal = 1; deal <= played.match.result.deals; ++deal) {
      const std::map<int, DealExchanges> one = exchanges_in(game, played.match, {deal, deal});
      ASSERT_EQ(one.size(), 1);
      for (const Exchange& exchange : one.at(deal)[seat]) {
        sent += exchange.sent;
        if (exchange.reply != Exchange::Reply::answered) continue;
        EXPECT_EQ(exchange.answer, moves[seat].at(answers++).line);
      }
    }
    EXPECT_EQ(answers, moves[seat].size());
    ASSERT_TRUE(played.input[seat].starts_with(sent));
    const std::string rest = played.input[seat].substr(sent.size());
    EXPECT_TRUE(rest.empty() || (game.tcp && game.tcp->place_of_block(rest) == TcpTransport::Place::ends_match))
        << rest;
  }
}

// Whenever other cards leave a seat's input as it was, they must leave its replay as it was.
TEST_P(Conformance, AViewersReplayTellsNoMoreThanItsSeatWasTold) {
  const std::vector<std::string> names = {"a", "b", "c", "d", "e", "f", "g", "h"};
  const auto shown = [&](const Match& match, const std::optional<Perspective>& viewer) {
    const MatchReport report = format->report(match.deals, {names, {}, viewer});
    Json all = {format->scenes(match.deals, {names, {}, viewer}), report.curve, report.rows};
    for (const Highlights& kind : report.highlights) {
      for (const Highlights::Deal& deal : kind.deals)
        all.push_back({kind.title, deal.number, deal.amount, deal.entrants});
    }
    for (const Highlights& own : report.losses) {
      for (const Highlights::Deal& deal : own.deals) all.push_back({deal.number, deal.amount});
    }
    return all;
  };
  if (game.table(settings).shows_every_card) {
    const Match match = play(1).match;
    const Json own = shown(match, Perspective::of(match.result, 0));
    EXPECT_EQ(own[0].size(), match.result.deals);
    const auto times_in = [](const Json& scenes) {
      return split(replace_all(scenes.dump(), "\"ms\":1", "\n"), '\n').size();
    };
    EXPECT_LT(times_in(own[0]), times_in(shown(match, std::nullopt)[0])) << "the others' times are left out";
    EXPECT_EQ(shown(match, Perspective{0, 1})[0].size(), 1);
    return;
  }
  int compared = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const test::Game fair = play(seed);
    const std::size_t seat = (seed / 2) % fair.input.size();
    const auto seen = [&](std::size_t place, std::uint8_t) { return adapter().sees(seat, leg(seed), place); };
    const test::Game redealt = play(seed, Redealer(key(seed), 1 + seed % fair.match.result.deals, seen));
    if (redealt.input[seat] != fair.input[seat]) continue;
    EXPECT_EQ(shown(redealt.match, Perspective::of(redealt.match.result, seat)),
              shown(fair.match, Perspective::of(fair.match.result, seat)));
    compared += shown(redealt.match, std::nullopt) != shown(fair.match, std::nullopt) ? 1 : 0;
  }
  EXPECT_GT(compared, 0);
}

TEST_P(Conformance, AChangedByteIsCaughtOrChangesOnlyWhatTheBotsChose) {
  Chance chance(1);
  int caught = 0;
  for (int round = 0; round < 100; ++round) {
    Match match = play(round % 5).match;
    char& byte = match.deals[chance.below(std::ssize(match.deals))];
    byte = static_cast<char>(byte ^ (1 + chance.below(255)));
    try {
      caught += verify(game, match) ? 1 : 0;
    } catch (const DamagedData&) {
      ++caught;
    }
  }
  EXPECT_GT(caught, 60);
}

TEST_P(Conformance, AnotherKeyOrResultDoesNotVerify) {
  Match forged = play(1).match;
  ++forged.result.bots[0].placing.points;
  EXPECT_EQ(verify(game, forged).value().deal, 0);
  forged = play(1).match;
  forged.key = key(2);
  EXPECT_EQ(verify(game, forged).value().deal, 1);
}

std::vector<std::string> every_game() {
  std::vector<std::string> names;
  for (const Game& game : test::catalogue().all()) {
    // A game with a judge is tested as a process, in tests/e2e/test_shipped_games.py.
    if (!game.judged) names.push_back(game.name);
  }
  for (const auto& entry : adapters()) {
    if (contains(entry.first, "_")) names.push_back(entry.first);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(every_game()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace liga::games
