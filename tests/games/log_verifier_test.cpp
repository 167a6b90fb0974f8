#include "liga/games/log_verifier.hpp"

#include <gmock/gmock.h>

#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::games {
namespace {

using testing::StartsWith;
using Scope = LogVerifier::Scope;

Match leg(int fixture, int number) {
  const Game& game = test::catalogue().named("blef");
  Settings settings = Settings::of(game.settings);
  settings.set("deals", 3);
  const SecretKey key = SecretKey::from_seed("log").for_fixture(fixture);
  Match match = test::play(game, settings, key, KeyedShuffler(key), number, [](std::size_t, const std::string&) {
                  return "10 5";
                }).match;
  match.result.fixture = fixture;
  return match;
}

Match swapped(Match match) {
  std::swap(match.result.bots[0].name, match.result.bots[1].name);
  return match;
}

Match renumbered(Match match, int fixture) {
  match.result.fixture = fixture;
  return match;
}

enum class Source { match_command, exports };

std::string mismatch_in(const std::vector<Match>& matches, Source source = Source::match_command,
                        Scope scope = Scope::whole_fixtures) {
  std::string text;
  const auto keep = [&](std::string_view lines) { text += lines; };
  const auto write = source == Source::exports ? write_single_log : write_log;
  for (const Match& match : matches) write(test::catalogue().of(match.game), match, keep);
  LogParser parser("log");
  LogVerifier verifier(test::catalogue(), scope);
  for (const std::string_view line : split(trim(text), '\n')) {
    auto logged = parser.take(line);
    if (const auto mismatch = logged ? verifier.take(*logged) : std::nullopt) return mismatch->text();
  }
  return verifier.finish().value_or(Message()).text();
}

TEST(LogVerifier, WantsEveryLegOnceAndInOrder) {
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(1, 2), leg(2, 1), leg(2, 2)}), "");
  EXPECT_EQ(mismatch_in({leg(1, 1)}), "fixture 1: leg 2 of 2 is missing");
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(2, 1), leg(2, 2)}), "fixture 1: leg 2 of 2 is missing");
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(1, 2), leg(2, 2)}), "fixture 2: leg 1 is missing or out of order");
  EXPECT_EQ(mismatch_in({leg(1, 2), leg(1, 1)}), "fixture 1: leg 1 is missing or out of order");
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(1, 1), leg(1, 2)}), "fixture 1: leg 1 comes twice");
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(1, 2), leg(1, 2)}), "fixture 1: leg 2 comes twice");
  EXPECT_THAT(mismatch_in({leg(1, 1), renumbered(leg(2, 2), 1)}),
              StartsWith("fixture 1: the key or the rules of leg 2"));
}

TEST(LogVerifier, WantsEveryFixtureOnce) {
  EXPECT_EQ(mismatch_in({leg(2, 1), leg(2, 2)}), "fixture 1: it is missing or out of order");
  EXPECT_EQ(mismatch_in({leg(1, 1), leg(1, 2), leg(3, 1), leg(3, 2)}), "fixture 2: it is missing or out of order");
  EXPECT_THAT(mismatch_in({leg(1, 1), leg(1, 2), leg(2, 1), leg(2, 2), leg(1, 1), leg(1, 2)}),
              StartsWith("fixture 1: it repeats fixture 1"));
  EXPECT_THAT(mismatch_in({leg(1, 1), leg(1, 2), renumbered(leg(1, 1), 2), renumbered(leg(1, 2), 2)}),
              StartsWith("fixture 2: it repeats fixture 1"));
  EXPECT_THAT(mismatch_in({leg(1, 1), leg(1, 2), renumbered(leg(2, 1), 1), renumbered(leg(2, 2), 1)}),
              StartsWith("fixture 1: it comes again"));
}

TEST(LogVerifier, NoticesSwappedNames) {
  EXPECT_EQ(mismatch_in({leg(1, 1), swapped(leg(1, 2))}),
            "fixture 1: the bots of leg 2 are bot1, bot0, but those of leg 1 are bot0, bot1");
  EXPECT_THAT(mismatch_in({leg(1, 1), leg(1, 2), swapped(leg(2, 1)), swapped(leg(2, 2))}),
              StartsWith("fixture 2: its bots are bot1, bot0"));
}

TEST(LogVerifier, TakesOneExportedMatchOrAnyWholeFixturesOfThem) {
  EXPECT_EQ(mismatch_in({leg(7, 1)}, Source::exports), "");
  EXPECT_EQ(mismatch_in({leg(7, 2)}, Source::exports), "");
  EXPECT_EQ(mismatch_in({leg(7, 1), leg(7, 2), leg(3, 1), leg(3, 2)}, Source::exports), "");
  EXPECT_THAT(mismatch_in({leg(7, 2), leg(3, 1), leg(3, 2)}, Source::exports), StartsWith("fixture 7: leg 1"));
  EXPECT_THAT(mismatch_in({leg(7, 1), leg(7, 2), leg(3, 1)}, Source::exports), StartsWith("fixture 3: leg 2"));
}

TEST(LogVerifier, StillJudgesEachMatchOfAnExcerpt) {
  Match forged = leg(5, 2);
  EXPECT_EQ(mismatch_in({forged, leg(2, 1)}, Source::match_command, Scope::each_match), "");
  forged.result.bots[0].placing.score += 1;
  EXPECT_THAT(mismatch_in({forged}, Source::match_command, Scope::each_match),
              StartsWith("match 1 (fixture 5, leg 2)"));
}

}  // namespace
}  // namespace liga::games
