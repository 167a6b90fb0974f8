#include "tricks/trials.hpp"

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "turns/single_seat_trial.hpp"
#include "turns/turn_rules.hpp"

namespace liga::games::tricks {
namespace {

// Picks one of the legal moves, which are the words after the last number of a question.
std::string any_move(const std::string& input, std::size_t chance) {
  const std::vector<std::string_view> words = split(trim(input), ' ');
  std::size_t count = 1;
  while (!parse_integer(words[words.size() - 1 - count])) ++count;
  return std::string(words[words.size() - 1 - chance % count]);
}

}  // namespace

std::vector<Message> run_trials(const DealerFactory& make_dealer, const CandidatePlayer& candidate) {
  const TurnRules rules(make_dealer);
  const TableShape seating = rules.table();
  const KeyedShuffler shuffler(SecretKey::from_seed("trial"));
  for (std::size_t seat = 0; seat < seating.entrant_at.size(); ++seat) {
    // Seat 2 is the partner of seat 0, and a trial there would show nothing new.
    if (seating.entrant_at[seat] != 0 || seat == 2) continue;
    SingleSeatTrial trial(
        rules.start(shuffler, 1), seat_at(seat),
        [turn = std::size_t{0}](Seat, const std::string& input) mutable { return any_move(input, turn += 7919); });
    const TrialAttempt attempt = candidate(trial, seating.time_control, TrialPurpose::trial);
    if (!attempt.fault) continue;
    std::vector<Message> reasons = {
        {"tricks.trial", {{"deal", attempt.fault->deal}, {"seat", static_cast<std::int64_t>(seat)}}},
        attempt.fault->message,
        {"tricks.trial.sent", {{"line", excerpt(attempt.sent, 400)}}}};
    reasons.push_back({attempt.received ? "tricks.trial.received" : "tricks.trial.nothing",
                       {{"line", excerpt(attempt.received.value_or(""))}}});
    reasons.push_back({attempt.fault->kind == FaultKind::illegal_move ? "tricks.hint.legal"
                       : attempt.fault->deal == 1                     ? "tricks.hint.reading"
                                                                      : "tricks.hint.moves"});
    return reasons;
  }
  return {};
}

}  // namespace liga::games::tricks
