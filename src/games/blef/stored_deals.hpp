#pragma once

#include <string>
#include <string_view>

#include "liga/core/bytes.hpp"
#include "liga/games/blef/deal.hpp"

// The stored form of a match's deals, as docs/schema.md describes it. It keeps what was dealt, answered and decided.
// The stakes and stacks are computed from those.
namespace liga::games::blef {

// The state of a match between two deals.
struct Position {
  explicit Position(const Terms& terms) : stacks{terms.chips, terms.chips}, told{terms.time, terms.time} {}

  int deals = 0;  // The number of completed deals.
  Stacks stacks;
  std::array<std::chrono::milliseconds, 2> told;
};

// Appends deals to the stored form, and keeps track of the stacks and the stake.
class DealWriter {
 public:
  explicit DealWriter(const Terms& terms) : terms_(terms), position_(terms) {}

  [[nodiscard]] const Position& position() const { return position_; }
  // Returns the stake of the next deal.
  [[nodiscard]] Chips stake() const { return stake_; }
  void add(const Deal& deal);
  std::string take() { return std::move(bytes_); }

 private:
  Terms terms_;
  Position position_;
  Chips stake_ = terms_.stake_in(1, position_.stacks);
  std::string bytes_;
};

// A stored deal, with the figures that follow from the deals before it.
struct SettledDeal {
  int number = 0;
  Deal deal;
  Chips stake;
  Chips cap;  // The smaller stack before the deal.
  Chips amount;
  Stacks after;
};

// Reads the stored form one deal at a time. The bytes must outlive the reader.
class DealReader {
 public:
  DealReader(const Terms& terms, std::string_view bytes) : terms_(terms), position_(terms), reader_(bytes) {}

  // Fills in `entry`, or returns false after the last deal. Throws DamagedData.
  bool next(SettledDeal& entry);

 private:
  Terms terms_;
  Position position_;
  ByteReader reader_;
};

}  // namespace liga::games::blef
