#pragma once

#include <nlohmann/json.hpp>

#include <memory>
#include <string>
#include <vector>

#include "liga/games/judged/make_game.hpp"
#include "liga/games/judged/matches.hpp"
#include "support/games.hpp"

namespace liga::test {

// Says the next of some lines, whatever it is sent. All the runs of one match share `next`.
class ScriptedJudge final : public games::judged::JudgeProgram {
 public:
  ScriptedJudge(const std::vector<std::string>& lines, std::size_t& next) : lines_(lines), next_(next) {}

  void send(std::string_view /*text*/) override {}
  void end_input() override {}
  // A line that is only a dot stands for the end of a run.
  std::optional<std::string_view> next_line() override {
    if (next_ == lines_.size() || lines_[next_++] == ".") return std::nullopt;
    return lines_[next_ - 1];
  }
  void restart() override {}
  std::string stop() override { return ""; }

 private:
  const std::vector<std::string>& lines_;
  std::size_t& next_;
};

// Returns a game of the catalogue, whose manifest has these keys besides its name and its judge.
inline const games::Game& judged_game(const std::string& keys) {
  const std::string manifest = R"({"name": "tiny", "judge": "judge", )" + keys + "}";
  return catalogue().add_version(
      games::judged::make_game({{"game.jsonc", manifest}, {"judge", std::string()}}, Program()));
}

// A referee with no processes, under a judge that says `lines`. Each bot answers with its name, unless it is one of
// `late`, which run out of time. Throws JudgeError if the lines are not those of a whole match.
inline Match play_judged(const games::Game& game, int leg, const std::vector<std::string>& lines,
                         games::Seats late = {}) {
  Match match{game.id(), Settings::of(game.settings), SecretKey::from_seed("judged"), {.fixture = 1, .leg = leg}};
  std::vector<BotResult>& bots = match.result.bots;
  for (std::size_t i = 0; i < game.table(match.rules).entrants; ++i) bots.push_back({"bot" + std::to_string(i)});
  match.result.last_told.resize(bots.size());
  match.standard_error.resize(bots.size());

  std::size_t next = 0;
  const auto state = games::judged::start_match(game, match.rules, match.key, leg, [&](const auto& /*definition*/) {
    return std::make_unique<ScriptedJudge>(lines, next);
  });
  for (;; state->advance()) {
    for (const games::LateFault& foul : state->take_fouls()) bots[games::index_of(foul.seat)].fault = foul.fault;
    if (state->over()) break;
    const games::Seats due = state->due();
    for (std::size_t i = 0; i < bots.size(); ++i) {
      if (!due[i]) continue;
      if (late[i]) {
        bots[i].fault = Fault{FaultKind::timeout, state->deal(), verbatim("late")};
        state->forfeit(games::seat_at(i));
        state->note_status(games::seat_at(i), {{}, FaultKind::timeout});
      } else {
        state->answer(games::seat_at(i), game.restarts ? dump(bots[i].name) : bots[i].name);
      }
    }
  }
  const games::MatchOutcome outcome = state->outcome();
  match.result.deals = outcome.deals;
  for (std::size_t i = 0; i < bots.size(); ++i) bots[i].placing = outcome.placings[i];
  match.deals = state->take_deals();
  return match;
}

}  // namespace liga::test
