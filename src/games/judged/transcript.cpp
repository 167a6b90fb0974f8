#include "judged/transcript.hpp"

#include "liga/core/bytes.hpp"

namespace liga::games::judged {

void put_ruling(std::string& stored, std::size_t first_entrant, std::string_view line) {
  put_number(stored, first_entrant);
  put_text(stored, line);
}

void put_answers(std::string& stored, std::string_view line) { put_text(stored, line); }

std::vector<StoredTurn> stored_turns(std::string_view stored) {
  std::vector<StoredTurn> turns;
  for (ByteReader reader(stored); !reader.done();) {
    StoredTurn& turn = turns.emplace_back(StoredTurn{reader.number_up_to(kMostSeats - 1), reader.text()});
    if (!reader.done()) turn.answers = reader.text();
  }
  return turns;
}

Json luck_in(const Terms& terms, std::string_view stored) {
  if (stored.empty()) return nullptr;
  ByteReader reader(stored);
  return Turn(terms, {reader.number_up_to(kMostSeats - 1), reader.text()}).ruling.luck;
}

Turn::Turn(const Terms& terms, const StoredTurn& stored)
    : rotation{stored.first_entrant, terms.entrants, terms.seats}, answers(terms.seats) {
  if (stored.first_entrant >= terms.entrants) throw DamagedData();
  try {
    ruling = Ruling::parse(stored.ruling, terms.seats);
    if (!stored.answers.empty()) answers = parse_answers(stored.answers, terms.seats);
  } catch (const Error&) {
    throw DamagedData();
  }
}

}  // namespace liga::games::judged
