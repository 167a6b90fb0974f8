#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judged/transcript.hpp"
#include "liga/games/judge_program.hpp"

namespace liga::games::judged {

// One match under a judge. The referee's seats are the entrants, who stay where they are in every leg, and this state
// turns them into the judge's seats. Each line of the judge is a deal.
//
// begin() and advance() wait for the judge, and throw JudgeError if it fails.
class JudgedState final : public State {
 public:
  using OpenJudge = std::function<std::unique_ptr<protocols::Judge>()>;

  // `luck` is that of an earlier leg, or null. `people` are the entrants that a person plays.
  JudgedState(const Terms& terms, const SecretKey& key, int leg, OpenJudge open_judge, Json luck, Seats people = {});

  // Starts the judge and takes its first line. Call it once, before anything else.
  void begin();

  [[nodiscard]] bool over() const override { return is_over_; }
  [[nodiscard]] int deal() const override { return lines_taken_; }
  [[nodiscard]] Seats due() const override;
  [[nodiscard]] ReplyShape reply_shape(Seat seat) const override;

  void tell(Seat seat, std::chrono::milliseconds time_left, std::string& out) override;
  std::optional<RuleViolation> answer(Seat seat, std::string_view reply) override;
  void forfeit(Seat seat) override;
  void note_status(Seat seat, const SeatStatus& status) override;
  void advance() override;
  std::vector<LateFault> take_fouls() override { return std::exchange(fouls_, {}); }

  [[nodiscard]] MatchOutcome outcome() const override;
  std::string take_deals() override { return std::move(stored_); }
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override;

  [[nodiscard]] std::optional<FaultKind> fault_of(std::size_t entrant) const { return players_[entrant].fault; }

 private:
  struct Player {
    std::string unsent;
    std::optional<std::string> reply;
    std::size_t reply_bytes = 0;  // The size of all its replies so far.
    int last_asked = 0;
    std::chrono::milliseconds time_left{};
    std::optional<FaultKind> fault;
    bool said_too_much = false;
    Score score{};
  };

  void start_run();
  void consult(const std::string& line);
  void apply_ruling();
  void end_run();
  [[nodiscard]] bool is_ended_by_faults() const;
  [[nodiscard]] Answers answers() const;
  [[nodiscard]] std::optional<Message> objection_to(std::size_t entrant, std::string_view reply) const;

  Terms terms_;
  SecretKey key_;
  OpenJudge open_judge_;
  Json luck_;
  Seats people_;
  Rotation rotation_;
  std::vector<Player> players_;
  std::unique_ptr<protocols::Judge> judge_;
  std::string input_;  // What this run of the judge has been sent.
  Ruling ruling_;
  std::vector<LateFault> fouls_;
  std::string stored_;
  std::size_t output_bytes_ = 0;
  int lines_taken_ = 0;
  bool is_over_ = false;
};

// Returns a function that starts the game's judge, behind the adapter of its protocol. It borrows the definition.
JudgedState::OpenJudge judge_opener(const GameDefinition& game, StartJudge start_judge);

}  // namespace liga::games::judged
