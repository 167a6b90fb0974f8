#include <algorithm>

#include "blef/blef.hpp"
#include "blef/trial_state.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::blef {
namespace {

constexpr int kShortTrial = 40;
constexpr std::chrono::milliseconds kProbeTime{1000};

struct Trial {
  const char* title;
  Terms terms;
  StackPath path;
};

// No trial is longer than the league's matches or asks for a stake that its rules cannot reach, so a bot that suits
// the league passes them all.
std::vector<Trial> trials_for(const Terms& league) {
  Terms brief = league;
  brief.deals = std::min(league.deals, kShortTrial);
  Terms small = brief;
  small.chips = Terms::kFewestChips;
  Terms large = brief;
  large.chips = Terms::kMostChips;
  Terms rising = brief;
  const std::int64_t rises = (league.deals - 1) / league.stake_every;
  rising.stake_every = rises == 0 ? league.stake_every : (brief.deals + rises - 1) / rises;
  return {{"blef.trial.rising", rising, StackPath::level},
          {"blef.trial.last_chip", small, StackPath::down},
          {"blef.trial.largest", large, StackPath::up},
          {"blef.trial.whole", league, StackPath::swing}};
}

// Probes a candidate that failed a trial, to find a hint for its author.
class Diagnosis {
 public:
  Diagnosis(const Trial& failed, const Candidate& candidate) : failed_(failed), candidate_(candidate) {}

  // Returns a hint that names the misreading which explains the fault, if one does.
  [[nodiscard]] std::optional<Message> of(const Fault& fault, bool awaited_input) const {
    if (awaited_input) return Message{why_it_waited()};
    if (fault.kind == FaultKind::exit && fault.deal == 2) return Message{"blef.hint.one_deal"};
    const bool misread = fault.kind != FaultKind::timeout && fault.kind != FaultKind::forbidden;
    if (fault.kind == FaultKind::illegal_move && passes(Misreading::two_answers)) return Message{"blef.hint.twice"};
    if (misread && passes(Misreading::no_greeting)) return Message{"blef.hint.first_line"};
    if (misread && passes(Misreading::six_numbers)) return Message{"blef.hint.six_numbers"};
    if (misread && passes(Misreading::eight_numbers)) return Message{"blef.hint.eight_numbers"};
    if (misread && passes(Misreading::greeting_again)) return Message{"blef.hint.first_line_again"};
    // A bot that never answered, or that was asleep, is stuck rather than slow, and its fault already says so.
    if (fault.kind == FaultKind::timeout && fault.deal > 1 && fault.message.code != "timeout.waiting") {
      const std::int64_t each = std::chrono::microseconds(failed_.terms.time).count() / failed_.terms.deals;
      return Message{"blef.hint.slow", {{"deals", failed_.terms.deals}, {"microseconds", each}}};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const char* why_it_waited() const {
    if (passes(Misreading::greeting_again)) return "blef.hint.first_line_again";
    if (passes(Misreading::eight_numbers)) return "blef.hint.eight_numbers";
    if (passes(Misreading::one_ahead)) return "blef.hint.reads_ahead";
    // These are enough answers to fill the output buffer of C or Python, and then that of Java.
    if (passes(Misreading::all_at_once, 2500) || passes(Misreading::all_at_once, 6000)) return "blef.hint.unflushed";
    return "blef.hint.silent";
  }

  [[nodiscard]] bool passes(Misreading misreading) const { return passes(misreading, failed_.terms.deals); }

  [[nodiscard]] bool passes(Misreading misreading, int deals) const {
    Terms terms = failed_.terms;
    terms.deals = deals;
    TrialState state(terms, failed_.path, misreading);
    const auto time = deals > kShortTrial && misreading != Misreading::all_at_once ? terms.time : kProbeTime;
    return !candidate_(state, {TimeControl::Per::match, time}, TrialPurpose::probe).fault;
  }

  const Trial& failed_;
  const Candidate& candidate_;
};

}  // namespace

std::vector<Message> run_trials(const Settings& settings, const Candidate& candidate) {
  for (const Trial& trial : trials_for(Terms::from(settings))) {
    TrialState state(trial.terms, trial.path);
    const TrialAttempt attempt = candidate(state, {TimeControl::Per::match, trial.terms.time}, TrialPurpose::trial);
    if (!attempt.fault) continue;

    const Fault& fault = *attempt.fault;
    std::vector<Message> reasons = {
        {trial.title, {{"deal", fault.deal}, {"chips", trial.terms.chips.count}}},
        {"blef.trial.sent", {{"line", excerpt(attempt.sent)}}},
        Message{attempt.received ? "blef.trial.received" : "blef.trial.nothing",
                {{"line", excerpt(attempt.received.value_or(""))}}},
    };
    // A candidate that awaited input was stopped before its clock ran out, so only the hint describes that fault.
    if (!attempt.awaited_input) reasons.push_back(fault.message);
    if (auto hint = Diagnosis(trial, candidate).of(fault, attempt.awaited_input)) reasons.push_back(std::move(*hint));
    return reasons;
  }
  return {};
}

}  // namespace liga::games::blef
