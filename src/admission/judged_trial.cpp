#include "judged_trial.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/games/replay.hpp"

namespace liga::admission {
namespace {

constexpr int kMostTrialLegs = 2;
constexpr std::size_t kQuotedTurns = 3;
constexpr std::size_t kMostQuotedLines = 12;

// Returns the end of a text, with each line indented.
std::string quoted_lines(std::string_view text) {
  const std::vector<std::string_view> all = split(text, '\n');
  std::string quoted = all.size() > kMostQuotedLines ? "\n  ..." : "";
  for (std::size_t i = all.size() - std::min(all.size(), kMostQuotedLines); i < all.size(); ++i)
    quoted += "\n  " + excerpt(all[i], 200);
  return quoted;
}

// Quotes the last turns in which the bot was sent something or answered.
std::vector<Message> last_exchanges(const games::Game& game, const Match& match, std::size_t place, int last_turn) {
  constexpr int kTurnsSearched = 64;
  std::vector<std::vector<Message>> turns;
  for (const auto& [turn, seats] :
       games::exchanges_in(game, match, {std::max(last_turn - kTurnsSearched, 1), last_turn})) {
    for (const games::Exchange& exchange : seats[place]) {
      std::vector<Message>& lines = turns.emplace_back();
      if (!exchange.sent.empty())
        lines.push_back({"judged_trial.sent", {{"turn", turn}, {"lines", quoted_lines(exchange.sent)}}});
      if (exchange.reply == games::Exchange::Reply::answered) {
        lines.push_back({trim(exchange.answer).empty() ? "judged_trial.blank" : "judged_trial.received",
                         {{"turn", turn}, {"lines", quoted_lines(exchange.answer)}}});
      }
      if (exchange.reply == games::Exchange::Reply::faulted)
        lines.push_back({"judged_trial.nothing", {{"turn", turn}}});
    }
  }
  std::vector<Message> last;
  for (std::size_t i = turns.size() - std::min(turns.size(), kQuotedTurns); i < turns.size(); ++i)
    last.insert(last.end(), turns[i].begin(), turns[i].end());
  return last;
}

FailedTrial explain_failure(const games::Game& game, const Match& match, std::size_t place, const Fault& fault,
                            const std::optional<Bot>& opponent, const games::BotMode& mode) {
  const char* code = match.result.bots.size() == 1 ? "judged_trial.alone"
                     : opponent                    ? "judged_trial.against"
                                                   : "judged_trial.itself";
  const bool is_foul = fault.kind == FaultKind::illegal_move;
  FailedTrial failed{{{code, {{"turn", fault.deal}, {"name", opponent ? opponent->name : ""}}},
                      is_foul ? Message{"judged_trial.foul", {{"why", fault.message}}} : fault.message},
                     {{fault},
                      match.result.bots[place].resource_use,
                      match.standard_error[place],
                      games::input_of(game, match, place),
                      match.result.bots[place].seed}};
  std::ranges::copy(last_exchanges(game, match, place, fault.deal), std::back_inserter(failed.reasons));
  if (game.restarts && (!mode.stays || fault.deal == 1))
    failed.reasons.push_back(
        {"judged_trial.input", {{"lines", quoted_lines(games::last_input_of(game, match, place, mode.format))}}});
  return failed;
}

}  // namespace

Message how_it_ended(const games::Game& game, const Match& match) {
  const std::string frame = games::judged::last_frame_of(game, match);
  return {frame.empty() ? "judged_trial.ending" : "judged_trial.ending_with_frame",
          {{"turns", match.result.deals}, {"frame", excerpt(frame, 300)}}};
}

std::optional<FailedTrial> run_judged_trial(referee::Referee& referee, const games::Game& game, Fixture fixture,
                                            const Digest& candidate, const games::BotMode& mode,
                                            const std::optional<Bot>& opponent,
                                            const std::function<void(const Match&, std::size_t)>& note_match) {
  const games::TableShape table = game.table(fixture.rules);
  fixture.bots.assign(table.entrants, opponent.value_or(Bot{"", candidate}));
  fixture.bots.front() = {"", candidate};
  // Against itself, the candidate has every seat in one leg.
  for (int leg = 1; leg <= (opponent ? std::min(table.legs, kMostTrialLegs) : 1); ++leg) {
    const Match match = referee.play_trial(game, fixture, leg);
    for (std::size_t place = 0; place < table.entrants; ++place) {
      const BotResult& bot = match.result.bots[place];
      const bool is_candidate = place == 0 || !opponent;
      if (is_candidate) note_match(match, place);
      if (is_candidate && bot.fault) return explain_failure(game, match, place, *bot.fault, opponent, mode);
      // A house bot's fault may have ended the match before the candidate was tried.
      if (bot.fault) return run_judged_trial(referee, game, fixture, candidate, mode, std::nullopt, note_match);
    }
  }
  return std::nullopt;
}

}  // namespace liga::admission
