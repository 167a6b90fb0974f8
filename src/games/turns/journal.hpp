#pragma once

#include <string>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/games/state.hpp"

namespace liga::games {

// The compact form of every game that is played in turns: each deal's cards, then what the seats did.

// All that chance decided in one deal. Each game gives the numbers their meaning.
using Dealt = std::vector<std::uint8_t>;

struct JournalStep {
  enum class Kind : std::uint8_t { answer, missed, forfeit };

  Seat seat{};
  Kind kind = Kind::answer;
  std::chrono::milliseconds told{};  // 0 on a clock per move
  std::string line;
};

struct JournalPage {
  Dealt dealt;
  std::vector<JournalStep> steps;
};

void put_dealt(std::string& journal, const Dealt& dealt);
void put_step(std::string& journal, const JournalStep& step);

// Borrows the bytes, and throws Damaged.
class JournalReader {
 public:
  explicit JournalReader(std::string_view journal);
  bool next(JournalPage& page);

 private:
  ByteReader reader_;
  bool more_;
};

}  // namespace liga::games
