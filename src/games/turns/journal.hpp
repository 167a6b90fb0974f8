#pragma once

#include <string>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/games/state.hpp"

namespace liga::games {

// The stored form has room for this many seats.
constexpr std::size_t kJournalSeats = 8;

// A journal is the stored form of a game that is played in turns. It has each deal's cards, then what the seats did.

// Everything that chance decided in one deal. Each game gives the numbers their meaning.
using DealtCards = std::vector<std::uint8_t>;

struct JournalStep {
  enum class Kind : std::uint8_t { answer, missed, forfeit };

  Seat seat{};
  Kind kind = Kind::answer;
  std::chrono::milliseconds told{};  // The time left that the seat was told, or 0 on a clock per move.
  std::string line;
};

struct JournalDeal {
  DealtCards dealt;
  std::vector<JournalStep> steps;
};

void put_dealt(std::string& journal, const DealtCards& dealt);
void put_step(std::string& journal, const JournalStep& step);
// Reads the next deal of a journal, or returns false at its end. Throws DamagedData for other bytes.
bool read_deal(ByteReader& journal, JournalDeal& recorded);

}  // namespace liga::games
