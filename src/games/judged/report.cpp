#include <algorithm>

#include "judged/display.hpp"
#include "judged/transcript.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::judged {
namespace {

constexpr std::size_t kWidestCell = 48;
constexpr std::size_t kMostLinesInACell = 12;

// Returns the lines of a text as a report shows them. Of a long text, it keeps the end.
std::vector<std::string> cell_lines(std::string_view text) {
  const std::vector<std::string_view> all = split(text, '\n');
  std::vector<std::string> lines;
  if (all.size() > kMostLinesInACell) lines.emplace_back("...");
  for (std::size_t i = all.size() - std::min(all.size(), kMostLinesInACell); i < all.size(); ++i)
    lines.push_back(excerpt(all[i], kWidestCell));
  return lines;
}

std::vector<std::string> answer_lines(const Turn& turn, std::size_t seat, Locale locale) {
  const SeatAnswer& answer = turn.answers[seat];
  std::vector<std::string> lines = cell_lines(answer.reply.value_or(""));
  if (answer.fault) lines.push_back('(' + Message{"fault." + std::string(name_of(*answer.fault))}.text(locale) + ')');
  for (const auto& [fouler, why] : turn.ruling.fouls) {
    if (fouler == seat) lines.push_back(Message{"judged.report.foul", {{"why", excerpt(why)}}}.text(locale));
  }
  return lines;
}

}  // namespace

MatchReport report_of(const Terms& terms, std::string_view stored, const DisplayOptions& options) {
  MatchReport report{.headings = options.headings({"turn", "judged_seat", "judged_bot", "sent", "answered"})};
  int number = 0;
  for (const StoredTurn& each : stored_turns(stored)) {
    if (!options.has_row(++number)) continue;
    const Turn turn(terms, each);
    std::string label = std::to_string(number);
    for (std::size_t seat = 0; seat < terms.seats; ++seat) {
      const std::string* text = turn.ruling.sent_to(seat);
      std::vector<std::string> sent = cell_lines(text != nullptr ? *text : "");
      std::vector<std::string> answered = answer_lines(turn, seat, options.locale);
      const std::size_t rows = std::max(sent.size(), answered.size());
      sent.resize(rows);
      answered.resize(rows);
      for (std::size_t row = 0; row < rows; ++row) {
        report.rows.push_back({std::exchange(label, ""), row == 0 ? std::to_string(seat) : "",
                               row == 0 ? options.names[turn.rotation.entrant_at(seat)] : "", sent[row],
                               answered[row]});
      }
    }
  }
  return report;
}

}  // namespace liga::games::judged
