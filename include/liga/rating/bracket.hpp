#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace liga::rating {

// Who meets whom in a cup, and who is still in it. Entrants are known by their seeds, from 0 for the best. The best
// seeds get the byes, and meet as late as they can. It is a plain value.
class Bracket {
 public:
  // In a double cup, whoever loses in the winners' half goes on in the losers' half. The winners of the two halves meet
  // in the final, which is played a second time if the winner of the winners' half loses it.
  enum class Part { winners, losers, final };

  // One meeting of two entrants, which decides who goes on.
  struct Tie {
    Part part = Part::winners;
    int round = 1;                                      // from 1, within its part
    std::array<std::optional<std::size_t>, 2> seeds{};  // each is empty until it is known, or if nobody comes
    std::optional<std::size_t> winner{};                // a seed
    bool is_skipped = false;                            // fewer than two come, so it is not played

    [[nodiscard]] std::optional<std::size_t> loser() const {
      return winner ? seeds[winner == seeds[0] ? 1 : 0] : std::nullopt;
    }
  };

  // There must be at least two entrants.
  Bracket(std::size_t entrants, bool is_double);

  // A tie comes after those that lead to it.
  [[nodiscard]] const std::vector<Tie>& ties() const { return ties_; }
  // Returns the undecided ties whose two entrants are known.
  [[nodiscard]] std::vector<std::size_t> ready() const;
  // Returns the two seeds of a tie that is ready or has been played.
  [[nodiscard]] std::array<std::size_t, 2> pair_at(std::size_t tie) const {
    return {ties_.at(tie).seeds[0].value_or(0), ties_.at(tie).seeds[1].value_or(0)};
  }
  // The tie must be ready, and `winner` one of its seeds.
  void decide(std::size_t tie, std::size_t winner);
  // Returns the seeds by how far they have come, and the better seed first among equals.
  [[nodiscard]] std::vector<std::size_t> order() const;

 private:
  // Where one of a tie's two entrants comes from.
  struct Source {
    enum class Kind { seed, winner, loser };
    Kind kind = Kind::seed;
    std::size_t index = 0;  // of the seed, or of the tie
  };
  using Sources = std::vector<Source>;

  // Adds a tie for each two of `sources`, and returns their winners.
  Sources add_round(Part part, const Sources& sources);
  static Sources losers_of(Sources winners);
  [[nodiscard]] bool brings_nobody(const Source& source) const;
  [[nodiscard]] std::optional<std::size_t> seed_from(const Source& source) const;
  void advance();

  std::size_t entrants_;
  bool is_double_;
  std::vector<Tie> ties_;
  std::vector<std::array<Source, 2>> sources_;  // for each tie
};

}  // namespace liga::rating
