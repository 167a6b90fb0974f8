// What bots answer, what is stored and logged of that, and what workers send back.

#include <nlohmann/json.hpp>

#include "cluster/remote_record.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/games/match_log.hpp"
#include "liga/games/replay.hpp"
#include "matches.hpp"
#include "support/games.hpp"
#include "support/play.hpp"
#include "targets.hpp"

namespace liga::fuzz {
namespace {

using Words = std::vector<std::string>;

struct Sample {
  const games::Game& game;
  Settings settings;
  FixtureRecord record{};
  std::string answers{};  // of its first leg, a line each
};

Match play(const Sample& sample, int leg, const test::Strategy& strategy) {
  const SecretKey key = SecretKey::from_seed("fuzz");
  return test::play(sample.game, sample.settings, key, KeyedShuffler(key), leg, strategy).match;
}

Sample sample_of(const std::string& name, const Words& assignments) {
  const games::Game& game = test::catalogue().named(name);
  Sample sample{game, Settings::of(game.settings)};
  sample.settings.assign(game.settings, assignments);
  for (int leg = 1; leg <= game.table(sample.settings).legs; ++leg) {
    sample.record.push_back(play(sample, leg, [&](std::size_t seat, const std::string& input) {
      std::string answer = name == "blef"     ? "7 3"
                           : name != "holdem" ? test::last_list(input).back()
                           : input.empty()    ? "reg: " + std::to_string(1111 * (seat + 1)) + " bot need_notify"
                                              : Words{"call", "raise 50", "check", "all_in", "fold"}[input.size() % 5];
      if (leg == 1) sample.answers += answer + '\n';
      return answer;
    }));
  }
  return sample;
}

// Whatever bots answer, the match ends, verifies and can be shown.
Target replies(const Sample& sample) {
  return {[sample](std::string_view input) {
            const std::vector<std::string_view> lines = split(input, '\n');
            std::size_t next = 0;
            try {
              const Match match = play(sample, 1, [&](std::size_t, const std::string&) {
                return std::string(next < lines.size() ? lines[next++] : "?");
              });
              if (const auto difference = games::verify(sample.game, match)) throw Error(games::describe(*difference));
              show(sample.game, match);
            } catch (const Error& error) {
              throw std::logic_error(error.what());
            }
          },
          {sample.answers}};
}

// The first byte says which kind of message follows.
Target workers_messages(const Sample& sample) {
  Fixture fixture{1, sample.game.id(), sample.settings, sample.record[0].key};
  for (const BotResult& bot : sample.record[0].result.bots) fixture.bots.push_back({bot.name});
  const cluster::Hello hello{"id", "lab", {.runtimes = {{"java", "17"}}}, 2, "daemon", {1, 2}};
  return {
      [fixture](std::string_view input) {
        const std::string_view body = input.substr(input.empty() ? 0 : 1);
        if (input.starts_with('h')) cluster::read_hello(body);
        if (input.starts_with('w')) cluster::read_welcome(body);
        if (input.starts_with('a')) cluster::read_assignment(body);
        if (input.starts_with('p')) cluster::read_piece(body);
        if (input.starts_with('b')) Program::unpack(body);
        if (input.starts_with('o')) cluster::verify_remote_record(test::catalogue(), body, fixture, "lab", true);
      },
      {'h' + encode(hello), 'w' + encode(cluster::Welcome{"daemon", "", {{"a", "b"}}}),
       'a' + encode(cluster::Assignment{"daemon", fixture}), 'p' + encode(cluster::Piece{"id", "name", 0, 3, "abc"}),
       'b' + Program{"c", "static", "bot", {{"a/b", "text"}}}.pack(), 'o' + cluster::encode(sample.record)}};
}

}  // namespace

Targets game_targets() {
  Targets targets = {{"log", {read_log}}};
  for (const Sample& sample :
       {sample_of("blef", {"deals=5"}), sample_of("holdem", {"deals=4", "seats=3", "buy_in=200"}),
        sample_of("septica", {"deals=1", "mode=solo"}), sample_of("bridge", {"deals=1"})}) {
    targets[sample.game.name + "_replies"] = replies(sample);
    targets[sample.game.name + "_stored"] = stored(sample.game, sample.record[0]);
    std::string& log = targets["log"].seeds.emplace_back();
    games::write_log(sample.game, sample.record[0], [&](std::string_view lines) { log += lines; });
    targets.try_emplace("workers", workers_messages(sample));
  }
  return targets;
}

}  // namespace liga::fuzz
