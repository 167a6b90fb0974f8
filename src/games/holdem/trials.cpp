#include <algorithm>
#include <utility>

#include "holdem/rules.hpp"
#include "holdem/wire.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "turns/single_seat_trial.hpp"

namespace liga::games::holdem {
namespace {

constexpr int kHands = 30;
constexpr std::chrono::milliseconds kTimeToRegister{10000};
// A match forgives a slip, so a trial refuses only a run of them.
constexpr int kMostSlipsInARow = 5;

// Mostly calls, so that the candidate sees every kind of message.
std::string opponent(int turn, Seat seat, const std::string& input) {
  if (input.empty()) return "reg: " + std::to_string(id_of(index_of(seat))) + " house";
  if (turn % 173 == 172) return "all_in";
  return turn % 19 == 18 ? "raise 1" : turn % 5 == 4 ? "fold" : "call";
}

}  // namespace

std::vector<Message> examine(const Terms& league, const Candidate& candidate) {
  Terms terms = league;
  terms.deals = std::min(league.deals, kHands);
  terms.registration = std::min(league.registration, kTimeToRegister);
  const HoldemRules rules(terms);
  const KeyedShuffler shuffler(Key::from_seed("trial"));
  // Not the first seat, whose address and id a program may have had written into it.
  const Seat own = seat_at(std::min<std::size_t>(2, terms.seats - 1));
  SingleSeatTrial trial(rules.start(shuffler, 1), own, [turn = 0](Seat seat, const std::string& input) mutable {
    return opponent(turn++, seat, input);
  });

  bool has_spoken = false;
  int moves = 0;
  int slips = 0;
  int first_slip = 0;  // the hand in which the present run began
  const auto slip = [&] {
    if (slips == 0) first_slip = trial.deal();
    return ++slips < kMostSlipsInARow;
  };
  std::string nonsense;
  trial.vet = [&](std::string_view line) -> std::optional<RuleViolation> {
    if (!std::exchange(has_spoken, true)) return std::nullopt;
    if (read_reply(line)) {
      ++moves;
      slips = 0;
      return std::nullopt;
    }
    nonsense = excerpt(trim(line));
    if (slip()) return std::nullopt;
    return RuleViolation{FaultKind::bad_reply, {"holdem.not_a_move", {{"line", nonsense}}}};
  };
  trial.may_excuse = slip;

  const TrialAttempt attempt = candidate(trial, rules.table().time_control, TrialPurpose::trial);
  if (attempt.fault && !has_spoken) return {{"holdem.trial.start"}, attempt.fault->message, {"holdem.hint.start"}};
  if (attempt.fault)
    return {{"holdem.trial.hand", {{"deal", slips > 0 ? first_slip : attempt.fault->deal}}}, attempt.fault->message};
  if (moves == 0 && slips > 0)
    return {{nonsense.empty() ? "holdem.no_reply" : "holdem.not_a_move", {{"line", nonsense}}}};
  return {};
}

}  // namespace liga::games::holdem
