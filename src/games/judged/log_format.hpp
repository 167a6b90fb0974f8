#pragma once

#include "judged/terms.hpp"

namespace liga::games::judged {

// Writes and shows the matches of a judged game from their transcripts, without the judge.
class JudgedLogFormat final : public LogFormat {
 public:
  explicit JudgedLogFormat(Terms terms) : terms_(std::move(terms)) {}

  void write_deals(std::string_view deals, const LineSink& sink) const override;
  [[nodiscard]] std::string read_deals(const std::vector<std::string>& lines) const override;
  [[nodiscard]] std::vector<std::vector<Move>> moves(std::string_view deals) const override;
  [[nodiscard]] MatchReport report(std::string_view deals, const DisplayOptions& options) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const DisplayOptions& options) const override;

 private:
  Terms terms_;
};

}  // namespace liga::games::judged
