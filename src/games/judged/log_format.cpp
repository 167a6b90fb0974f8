#include "judged/log_format.hpp"

#include "judged/display.hpp"
#include "judged/transcript.hpp"

namespace liga::games::judged {
namespace {

// Moves the fields of `line` that have these keys into an object of their own.
Json fields_of(const Json& line, std::initializer_list<const char*> keys) {
  Json part = Json::object();
  for (const char* key : keys) {
    if (line.contains(key)) part[key] = line.at(key);
  }
  return part;
}

}  // namespace

// A line of the log has the fields of the judge's line and of Liga's answer side by side.
void JudgedLogFormat::write_deals(std::string_view deals, const LineSink& sink) const {
  int number = 0;
  for (const StoredTurn& stored : stored_turns(deals)) {
    const Turn turn(terms_, stored);
    Json line = {{"type", "deal"}, {"n", ++number}, {"seats", Json::array()}};
    for (std::size_t seat = 0; seat < terms_.seats; ++seat) line["seats"].push_back(turn.rotation.entrant_at(seat));
    line.update(parse_json(stored.ruling));
    if (!stored.answers.empty()) line.update(parse_json(answers_line(turn.answers)));
    sink(dump(line) + '\n');
  }
}

std::string JudgedLogFormat::read_deals(const std::vector<std::string>& lines) const {
  std::string stored;
  for_each_line(lines, [&](const Json& line) {
    const std::size_t first_entrant = checked_integer<std::uint8_t>(line.at("seats").at(0));
    if (first_entrant >= terms_.entrants) throw Error(Message{"judged.log_seats"});
    const std::string ruling =
        dump(fields_of(line, {"send", "ask", "frame", "views", "foul", "scores", "export", "luck"}));
    (void)Ruling::parse(ruling, terms_.seats);
    put_ruling(stored, first_entrant, ruling);
    const Json answers = fields_of(line, {"replies", "faults", "time_left_ms", "too_long"});
    put_answers(stored, answers.empty() ? "" : answers_line(parse_answers(dump(answers), terms_.seats)));
  });
  return stored;
}

std::vector<std::vector<Move>> JudgedLogFormat::moves(std::string_view deals) const {
  std::vector<std::vector<Move>> moves(terms_.entrants);
  for (const StoredTurn& stored : stored_turns(deals)) {
    const Turn turn(terms_, stored);
    for (std::size_t seat = 0; seat < terms_.seats; ++seat) {
      if (const auto& reply = turn.answers[seat].reply) moves[turn.rotation.entrant_at(seat)].push_back({{}, *reply});
    }
  }
  return moves;
}

MatchReport JudgedLogFormat::report(std::string_view deals, const DisplayOptions& options) const {
  return report_of(terms_, deals, options);
}

Json JudgedLogFormat::scenes(std::string_view deals, const DisplayOptions& options) const {
  return scenes_of(terms_, deals, options);
}

}  // namespace liga::games::judged
