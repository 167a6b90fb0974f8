#include "remote_record.hpp"

#include <algorithm>

#include "liga/games/game.hpp"
#include "liga/games/replay.hpp"

namespace liga::cluster {

RemoteOutcome verify_remote_record(const games::Catalogue& games, std::string_view sent, const Fixture& fixture,
                                   const std::string& worker, bool must_be_sandboxed) {
  try {
    RemoteOutcome outcome = read_outcome(sent, fixture);
    auto* record = std::get_if<FixtureRecord>(&outcome);
    if (record == nullptr) return outcome;
    const games::Game& game = games.of(fixture.game);
    if (std::ssize(*record) != game.table(fixture.rules).legs) throw Error("it does not have every leg");
    int leg = 0;
    for (Match& match : *record) {
      MatchResult& result = match.result;
      if (result.leg != ++leg || result.fixture != fixture.number ||
          !std::ranges::equal(result.bots, fixture.bots, {}, &BotResult::name, &Bot::name))
        throw Error("it is of another match");
      if (must_be_sandboxed && !result.sandboxed()) throw Error("it was played with the sandbox off");
      if (const auto difference = games::verify(game, match)) throw Error(games::describe(*difference));
      result.worker = worker;
    }
    return outcome;
  } catch (const std::exception& error) {
    return VoidReason{std::string("its record does not hold: ") + error.what()};
  }
}

}  // namespace liga::cluster
