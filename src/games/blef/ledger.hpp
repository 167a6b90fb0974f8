#pragma once

#include <string>
#include <string_view>

#include "liga/core/bytes.hpp"
#include "liga/games/blef/deal.hpp"

// The compact form of a match's deals, as docs/schema.md describes it. It keeps what was dealt, answered and decided.
// Stakes and stacks follow from those.
namespace liga::games::blef {

// What stands between two deals.
struct Position {
  explicit Position(const Terms& terms) : stacks{terms.chips, terms.chips}, told{terms.time, terms.time} {}

  int deals = 0;  // completed
  Stacks stacks;
  std::array<std::chrono::milliseconds, 2> told;
};

class LedgerWriter {
 public:
  explicit LedgerWriter(const Terms& terms) : terms_(terms), position_(terms) {}

  [[nodiscard]] const Position& position() const { return position_; }
  // The stake of the next deal.
  [[nodiscard]] Chips stake() const { return stake_; }
  void add(const Deal& deal);
  std::string take() { return std::move(bytes_); }

 private:
  Terms terms_;
  Position position_;
  Chips stake_ = terms_.stake_in(1, position_.stacks);
  std::string bytes_;
};

// A deal with what follows from it.
struct LedgerEntry {
  int number = 0;
  Deal deal;
  Chips stake;
  Chips cap;  // the smaller stack before it
  Chips amount;
  Stacks after;
};

// Borrows the bytes.
class LedgerReader {
 public:
  LedgerReader(const Terms& terms, std::string_view bytes) : terms_(terms), position_(terms), reader_(bytes) {}

  // False after the last deal. Throws Damaged.
  bool next(LedgerEntry& entry);

 private:
  Terms terms_;
  Position position_;
  ByteReader reader_;
};

}  // namespace liga::games::blef
