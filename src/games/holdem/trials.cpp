#include <algorithm>
#include <utility>

#include "holdem/dealer.hpp"
#include "holdem/holdem.hpp"
#include "holdem/protocol.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "turns/single_seat_trial.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::holdem {
namespace {

constexpr int kHands = 30;
constexpr std::chrono::milliseconds kTimeToRegister{10000};
// A slip is a reply that is missed or is not a move. A match forgives one, so a trial refuses only a run of them.
constexpr int kMostSlipsInARow = 5;

// The opponents mostly call, so that the candidate sees every kind of message.
std::string opponent(int turn, Seat seat, const std::string& input) {
  if (input.empty()) return "reg: " + std::to_string(id_of(index_of(seat))) + " house";
  if (turn % 173 == 172) return "all_in";
  return turn % 19 == 18 ? "raise 1" : turn % 5 == 4 ? "fold" : "call";
}

}  // namespace

std::vector<Message> run_trials(const Settings& settings, const CandidatePlayer& candidate) {
  Terms terms = Terms::from(settings);
  terms.deals = std::min(terms.deals, kHands);
  terms.registration = std::min(terms.registration, kTimeToRegister);
  const TurnRules rules([terms] { return std::make_unique<HoldemDealer>(terms); });
  const KeyedShuffler shuffler(SecretKey::from_seed("trial"));
  // The candidate avoids the first seat, because that seat's address and id may be hard-coded in a program.
  const Seat own = seat_at(std::min<std::size_t>(2, terms.seats - 1));
  SingleSeatTrial trial(rules.start(shuffler, 1), own, [turn = 0](Seat seat, const std::string& input) mutable {
    return opponent(turn++, seat, input);
  });

  bool has_spoken = false;
  int moves = 0;
  int slips = 0;
  int first_slip = 0;  // The hand in which the current run of slips began.
  const auto slip = [&] {
    if (slips == 0) first_slip = trial.deal();
    return ++slips < kMostSlipsInARow;
  };
  std::string nonsense;
  trial.check_reply = [&](std::string_view line) -> std::optional<RuleViolation> {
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
