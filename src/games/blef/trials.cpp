#include <algorithm>

#include "blef/blef.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::games::blef {
namespace {

constexpr int kShortTrial = 40;
constexpr std::chrono::milliseconds kProbeTime{1000};

// How a trial moves the candidate's stack. The stack moves by no more than a real deal could move it.
enum class StackPath {
  level,  // It goes up and down by the stake.
  down,   // It falls to its last chip.
  up,     // It rises until the opponent has one chip.
  swing,  // It falls, then rises, and so on.
};

// A common misreading of the protocol. A probe alters the protocol to match one.
enum class Misreading {
  none,
  no_greeting,     // The first line is left out.
  greeting_again,  // The first line comes before every deal.
  six_numbers,     // The time left is left out.
  eight_numbers,   // One more number follows the time left.
  two_answers,     // Each question is answered twice.
  one_ahead,       // The next question is sent before this one is answered.
  all_at_once,     // Every question is sent at once, and only the first answer is awaited.
};

// A match for one seat, in which only the legality of each reply matters.
class TrialState final : public State {
 public:
  TrialState(const Terms& terms, StackPath path, Misreading misreading = Misreading::none)
      : terms_(terms),
        path_(path),
        misreading_(misreading),
        stacks_{terms.chips, terms.chips},
        losing_(path != StackPath::up) {}

  [[nodiscard]] bool over() const override {
    return forfeited_ || answered_ == (misreading_ == Misreading::all_at_once ? 1 : terms_.deals);
  }
  [[nodiscard]] int deal() const override { return answered_ + 1; }
  [[nodiscard]] Seats due() const override { return {0b1}; }
  void tell(Seat /*seat*/, std::chrono::milliseconds time_left, std::string& out) override {
    if (over()) return;
    const int ahead = misreading_ == Misreading::one_ahead ? 1 : 0;
    const int wanted = misreading_ == Misreading::all_at_once ? terms_.deals : deal() + ahead;
    while (std::ssize(stakes_) < wanted) ask(time_left, out);
  }

  std::optional<RuleViolation> answer(Seat /*seat*/, std::string_view line) override {
    Reply reply;
    return read_reply(line, stakes_[answered_], reply);
  }

  void forfeit(Seat /*seat*/) override { forfeited_ = true; }
  void advance() override {
    answered_once_ = misreading_ == Misreading::two_answers && !answered_once_;
    if (!forfeited_ && !answered_once_) ++answered_;
  }

  [[nodiscard]] MatchOutcome outcome() const override { return {answered_, {Placing{}}}; }
  std::string take_deals() override { return {}; }

 private:
  void ask(std::chrono::milliseconds time_left, std::string& out) {
    const int number = static_cast<int>(stakes_.size()) + 1;
    if (misreading_ == Misreading::greeting_again || (number == 1 && misreading_ != Misreading::no_greeting))
      put_greeting(out, terms_);
    // The second deal starts a run through every hand, since a shuffle could miss a rare one.
    const int in_run = number - 2;
    const Hand hand = in_run >= 0 && in_run < Hand::kCount ? Hand::numbered(in_run * 7 % Hand::kCount)
                                                           : deal_hands(shuffler_, number, 1)[0];
    const Chips stake = stakes_.emplace_back(terms_.stake_in(number, stacks_));
    put_question(out, {hand, stake, stacks_[0], stacks_[1], time_left});
    if (misreading_ == Misreading::six_numbers) out.replace(out.rfind(' '), std::string::npos, "\n");
    if (misreading_ == Misreading::eight_numbers) out.insert(out.size() - 1, " 1");
    move_chips(stake);
  }

  void move_chips(Chips stake) {
    constexpr Chips kLast{1};
    Chips& loser = stacks_[losing_ ? 0 : 1];
    Chips& winner = stacks_[losing_ ? 1 : 0];
    const Chips wanted = path_ == StackPath::level ? stake : std::max(stake, Chips{at_risk(stacks_).count / 2});
    const Chips amount = std::min(wanted, loser - kLast);
    loser = loser - amount;
    winner = winner + amount;
    if (path_ == StackPath::level || (path_ == StackPath::swing && amount == Chips{0})) losing_ = !losing_;
  }

  Terms terms_;
  StackPath path_;
  Misreading misreading_;
  KeyedShuffler shuffler_{SecretKey::from_seed("drill")};
  Stacks stacks_;
  std::vector<Chips> stakes_;  // The stake of each question so far.
  int answered_ = 0;
  bool losing_;
  bool forfeited_ = false;
  bool answered_once_ = false;
};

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
  Diagnosis(const Trial& failed, const CandidatePlayer& candidate) : failed_(failed), candidate_(candidate) {}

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
  const CandidatePlayer& candidate_;
};

}  // namespace

std::vector<Message> run_trials(const Settings& settings, const CandidatePlayer& candidate) {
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
