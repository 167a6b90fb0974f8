#include "interview.hpp"

#include <algorithm>
#include <numeric>

#include "liga/core/error.hpp"
#include "liga/games/blef/protocol.hpp"

namespace liga::coach {
namespace {

using games::Seat;
using games::blef::Chips;
using games::blef::Terms;

// A pass asks about every hand once.
constexpr std::size_t kPassesIfSteady = 64;
constexpr std::size_t kMostPasses = 2048;
constexpr std::chrono::milliseconds kEnoughTime{1500};
constexpr std::chrono::seconds kMostTime{60};
constexpr int kMostQuestions = kFolds * Hand::kCount;

// Asks the questions of one run of the bot, and appends to the answers of earlier runs.
class InterviewState final : public games::State {
 public:
  InterviewState(const Terms& terms, Answers& answers)
      : terms_(terms),
        depth_(StackDepth::of_first_deal(terms)),
        answers_(answers),
        questions_(std::clamp(terms.deals, Hand::kCount, kMostQuestions)) {
    for (const auto& choices : answers) before_ += static_cast<int>(choices.size());
    shuffle();
  }

  [[nodiscard]] bool over() const override { return forfeited_ || answered_ == questions_; }
  [[nodiscard]] int deal() const override { return answered_ + 1; }
  [[nodiscard]] games::Seats due() const override { return {0b1}; }

  void tell(Seat /*seat*/, std::chrono::milliseconds time_left, std::string& out) override {
    if (over()) return;
    if (answered_ == 0) put_greeting(out, terms_);
    games::blef::put_question(out, {Hand::numbered(hand()), {depth_.stake}, terms_.chips, terms_.chips, time_left});
  }

  std::optional<games::RuleViolation> answer(Seat /*seat*/, std::string_view line) override {
    return read_reply(line, Chips{depth_.stake}, reply_);
  }

  void forfeit(Seat /*seat*/) override { forfeited_ = true; }

  void advance() override {
    if (forfeited_) return;
    answers_[hand()].push_back({static_cast<int>(reply_.bid_within(terms_.chips).count),
                                static_cast<int>(reply_.limit_within(terms_.chips).count)});
    if ((before_ + ++answered_) % Hand::kCount == 0) shuffle();
  }

  [[nodiscard]] games::MatchOutcome outcome() const override { return {answered_, {Placing{}}}; }
  std::string take_deals() override { return {}; }

 private:
  [[nodiscard]] int hand() const { return order_[(before_ + answered_) % Hand::kCount]; }

  // Each pass has its own order. Otherwise a bot whose random generator has a fixed seed would seem not to vary.
  void shuffle() {
    std::iota(order_.begin(), order_.end(), 0);
    shuffler_.shuffle((before_ + answered_) / Hand::kCount + 1, order_, order_.size());
  }

  Terms terms_;
  StackDepth depth_;
  Answers& answers_;
  int questions_;
  KeyedShuffler shuffler_{SecretKey::from_seed("coach")};
  std::array<std::uint8_t, Hand::kCount> order_{};
  games::blef::Reply reply_;
  int before_ = 0;
  int answered_ = 0;
  bool forfeited_ = false;
};

std::size_t passes_in(const Answers& answers) {
  return std::ranges::min_element(answers, {}, &std::vector<WeightedReply>::size)->size();
}

}  // namespace

Answers interview(referee::Referee& referee, const games::Game& game, const Digest& program, const Terms& terms,
                  const Limits& limits) {
  Answers answers;
  const auto began = std::chrono::steady_clock::now();
  for (;;) {
    InterviewState state(terms, answers);
    const referee::TrialResult trial =
        referee.play_alone(game, state, {games::TimeControl::Per::match, terms.time}, program, limits);
    const auto& fault = trial.attempt.fault;
    // A bot may count on a match being shorter than this, so one that runs out of time is started again.
    if (fault && (fault->kind != FaultKind::timeout || fault->deal <= 2))
      throw Refusal(Message{"coach.fault", {{"deal", fault->deal}, {"line", trial.attempt.sent}}},
                    Error(fault->message));

    const auto spent = std::chrono::steady_clock::now() - began;
    const std::size_t passes = passes_in(answers) / kFolds * kFolds;
    if (passes == 0 && spent > kMostTime) throw Refusal(Message{"coach.slow", {{"seconds", kMostTime.count()}}});
    if (passes == 0 || (spent < kEnoughTime && passes < (varies(answers) ? kMostPasses : kPassesIfSteady))) continue;
    for (auto& choices : answers) choices.resize(passes);
    return answers;
  }
}

}  // namespace liga::coach
