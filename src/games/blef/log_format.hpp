#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/log_format.hpp"

namespace liga::games::blef {

// Writes, reads and shows the deals of stored_deals.hpp. The report and the scenes are made in display.cpp.
class BlefLogFormat final : public LogFormat {
 public:
  explicit BlefLogFormat(const Terms& terms) : terms_(terms) {}

  void write_deals(std::string_view deals, const LineSink& sink) const override;
  [[nodiscard]] std::string read_deals(const std::vector<std::string>& lines) const override;
  [[nodiscard]] std::vector<std::vector<Move>> moves(std::string_view deals) const override;
  [[nodiscard]] MatchReport report(std::string_view deals, const DisplayOptions& options) const override;
  [[nodiscard]] Json scenes(std::string_view deals, const DisplayOptions& options) const override;

 private:
  Terms terms_;
};

}  // namespace liga::games::blef
