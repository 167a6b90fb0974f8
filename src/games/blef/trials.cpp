#include "blef/trials.hpp"

#include <algorithm>

#include "blef/drill.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::blef {
namespace {

constexpr int kShortTrial = 40;
constexpr std::chrono::milliseconds kProbeTime{1000};

struct Trial {
  const char* title;
  Terms terms;
  Course course;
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
  return {{"blef.trial.rising", rising, Course::level},
          {"blef.trial.last_chip", small, Course::down},
          {"blef.trial.largest", large, Course::up},
          {"blef.trial.whole", league, Course::swing}};
}

class Diagnosis {
 public:
  Diagnosis(const Trial& failed, const Candidate& candidate) : failed_(failed), candidate_(candidate) {}

  // The misreading of the protocol that explains a fault, if one does.
  [[nodiscard]] std::optional<Message> of(const Fault& fault, bool awaited_input) const {
    if (awaited_input) return Message{why_it_waited()};
    if (fault.kind == FaultKind::exit && fault.deal == 2) return Message{"blef.hint.one_deal"};
    const bool misread = fault.kind != FaultKind::timeout && fault.kind != FaultKind::forbidden;
    if (fault.kind == FaultKind::illegal_move && passes(Bend::two_answers)) return Message{"blef.hint.twice"};
    if (misread && passes(Bend::no_greeting)) return Message{"blef.hint.first_line"};
    if (misread && passes(Bend::six_numbers)) return Message{"blef.hint.six_numbers"};
    if (misread && passes(Bend::eight_numbers)) return Message{"blef.hint.eight_numbers"};
    if (misread && passes(Bend::greeting_again)) return Message{"blef.hint.first_line_again"};
    // One that never answered, or that was asleep, is stuck rather than slow, and the fault says so.
    if (fault.kind == FaultKind::timeout && fault.deal > 1 && fault.message.code != "timeout.waiting") {
      const std::int64_t each = std::chrono::microseconds(failed_.terms.time).count() / failed_.terms.deals;
      return Message{"blef.hint.slow", {{"deals", failed_.terms.deals}, {"microseconds", each}}};
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const char* why_it_waited() const {
    if (passes(Bend::greeting_again)) return "blef.hint.first_line_again";
    if (passes(Bend::eight_numbers)) return "blef.hint.eight_numbers";
    if (passes(Bend::one_ahead)) return "blef.hint.reads_ahead";
    // Enough answers to fill the output buffer of C or Python, and then that of Java.
    if (passes(Bend::all_at_once, 2500) || passes(Bend::all_at_once, 6000)) return "blef.hint.unflushed";
    return "blef.hint.silent";
  }

  [[nodiscard]] bool passes(Bend bend) const { return passes(bend, failed_.terms.deals); }

  [[nodiscard]] bool passes(Bend bend, int deals) const {
    Terms terms = failed_.terms;
    terms.deals = deals;
    Drill drill(terms, failed_.course, bend);
    const auto time = deals > kShortTrial && bend != Bend::all_at_once ? terms.time : kProbeTime;
    return !candidate_(drill, {TimeControl::Per::match, time}, TrialPurpose::probe).fault;
  }

  const Trial& failed_;
  const Candidate& candidate_;
};

}  // namespace

std::vector<Message> examine(const Terms& terms, const Candidate& candidate) {
  for (const Trial& trial : trials_for(terms)) {
    Drill drill(trial.terms, trial.course);
    const TrialAttempt attempt = candidate(drill, {TimeControl::Per::match, trial.terms.time}, TrialPurpose::trial);
    if (!attempt.fault) continue;

    const Fault& fault = *attempt.fault;
    std::vector<Message> reasons = {
        {trial.title, {{"deal", fault.deal}, {"chips", trial.terms.chips.count}}},
        {"blef.trial.sent", {{"line", excerpt(attempt.sent)}}},
        Message{attempt.received ? "blef.trial.received" : "blef.trial.nothing",
                {{"line", excerpt(attempt.received.value_or(""))}}},
    };
    // The hint then says it all, and the trial was cut short before the clock ran out.
    if (!attempt.awaited_input) reasons.push_back(fault.message);
    if (auto hint = Diagnosis(trial, candidate).of(fault, attempt.awaited_input)) reasons.push_back(std::move(*hint));
    return reasons;
  }
  return {};
}

}  // namespace liga::games::blef
