#pragma once

#include <nlohmann/json.hpp>

#include <set>

#include "liga/games/protocols/protocol.hpp"

namespace liga::games::protocols {

// Reads and writes Liga's lines for the adapter of another site's judge.
//
// Such a judge cannot be mended, and may not survive a bot's fault. If it fails before each seat has had another turn,
// the match ends there with level scores, so the bots with faults come last and none escapes a loss by faulting.
class ForeignJudge : public Judge {
 public:
  explicit ForeignJudge(std::unique_ptr<judged::JudgeProgram> program) : program_(std::move(program)) {}

  std::string_view exchange(std::string_view line) final;
  std::string stop() final { return program_->stop(); }
  // A survey needs to see every failure.
  void report_failures_after_faults() { hides_failures_after_faults_ = false; }

 protected:
  // These take Liga's first line and its later ones, and return the judge's line. They throw BadJudge.
  virtual Json begin(const Json& opening) = 0;
  virtual Json go_on(const Json& answers) = 0;

  [[nodiscard]] judged::JudgeProgram& program() const { return *program_; }
  [[nodiscard]] std::size_t seats() const { return seats_; }
  // Returns the fixture's seed as a number that fits a signed integer of 32 bits.
  [[nodiscard]] std::int64_t seed() const { return seed_; }
  // Gives a seat the fault `illegal_move` with the judge's next line.
  void call_foul(const std::string& seat, const std::string& why) { fouls_[seat] = why; }

 private:
  std::unique_ptr<judged::JudgeProgram> program_;
  std::size_t seats_ = 0;
  std::int64_t seed_ = 0;
  bool hides_failures_after_faults_ = true;
  std::set<std::string> faulted_seats_;
  std::size_t turns_since_fault_ = kMostSeats;
  Json fouls_;
  std::string ruling_;
};

// Returns a first line of Liga's for a survey. Different digits give different seeds.
std::string survey_opening(std::size_t seats, char seed_digit);

}  // namespace liga::games::protocols
