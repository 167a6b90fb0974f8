#pragma once

#include "protocols/foreign_judge.hpp"

namespace liga::games::protocols {

// A judge or a bot prints this after its answer to be kept running.
constexpr std::string_view kKeepRunning = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

// Runs a Botzone judge, which is given the whole log in each turn unless it has asked to keep running.
//
// All luck is meant to be drawn in the first turn, and a later turn finds it in the log or in `initdata`. So the log's
// first entry is the `luck` of Liga's protocol, and other legs begin from it.
class BotzoneJudge final : public ForeignJudge {
 public:
  // `seed_key` is the key of `initdata` that takes the seed, or empty text.
  BotzoneJudge(std::unique_ptr<judged::JudgeProgram> program, std::string seed_key)
      : ForeignJudge(std::move(program)), seed_key_(std::move(seed_key)) {}

  [[nodiscard]] std::optional<std::string> own_input() const override { return input_; }

 private:
  Json begin(const Json& opening) override;
  Json go_on(const Json& answers) override;

  [[nodiscard]] std::string whole_input() const;
  Json run(const std::string& input);
  Json take_output(const Json& output);

  std::string seed_key_;
  Json initdata_;
  std::string log_;  // The entries so far, with a comma between each two.
  std::string input_;
  bool has_run_ = false;
  bool may_keep_running_ = false;  // Whether its input is left open, which other judges would wait on.
  bool is_running_ = false;
};

// Reads a bot's response. Returns nothing if it is not JSON, or nests so deep that a judge's echo of it would not be.
std::optional<Json> parse_response(std::string_view text);
// Reads what a judge or a bot has printed, which is one JSON value, or else has one as its first line.
std::optional<Json> parse_output(std::string_view text);

}  // namespace liga::games::protocols
