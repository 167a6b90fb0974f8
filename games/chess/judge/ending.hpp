// The ways in which a game ends.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "game.hpp"
#include "position.hpp"

namespace chess {

struct Ending {
  std::optional<Colour> winner;
  std::string termination;  // This is the value of PGN's tag of that name.
  std::string english;
  std::string polish;
};

inline Ending win(Colour winner, const char* termination, const std::string& english, const std::string& polish) {
  return {winner, termination, (winner == kWhite ? "White wins " : "Black wins ") + english,
          (winner == kWhite ? "Białe wygrywają " : "Czarne wygrywają ") + polish};
}

inline Ending draw(const char* termination, const std::string& english, const std::string& polish) {
  return {std::nullopt, termination, "Draw " + english, "Remis " + polish};
}

// `kind` is Liga's name for the fault.
inline Ending forfeit(Colour loser, const std::string& kind) {
  if (kind == "timeout") return win(other(loser), "time forfeit", "on time", "na czas");
  if (kind == "illegal_move") {
    return win(other(loser), "rules infraction", "after an illegal move", "po niedozwolonym ruchu");
  }
  return win(other(loser), "abandoned", "as the other engine has failed", "po awarii drugiego silnika");
}

inline bool is_third_occurrence(const Game& game) {
  const Position& now = game.position();
  const int last = static_cast<int>(game.played().size());
  int count = 1;
  for (int ply = last - 2; ply >= std::max(0, last - now.quiet_plies); ply -= 2) {
    const Position& then = game.positions()[ply];
    if (then.board == now.board && then.may_castle == now.may_castle && then.en_passant == now.en_passant) ++count;
  }
  return count >= 3;
}

// No mate can be built if the kings have beside them only one knight, or only bishops on squares of one colour.
inline bool lacks_material(const Position& position) {
  int knights = 0;
  std::array<bool, 2> has_bishop_on{};
  for (int square = 0; square < 64; ++square) {
    const char kind = kind_of(position.board[square]);
    if (kind == 'p' || kind == 'r' || kind == 'q') return false;
    if (kind == 'n') ++knights;
    if (kind == 'b') has_bishop_on[(file_of(square) + rank_of(square)) % 2] = true;
  }
  return knights + std::count(has_bishop_on.begin(), has_bishop_on.end(), true) <= 1;
}

// Returns nothing while the game goes on. A mate comes before every kind of draw.
inline std::optional<Ending> ending_of(const Game& game, std::size_t most_plies) {
  const Position& position = game.position();
  if (game.legal().empty()) {
    if (is_in_check(position, position.mover)) return win(other(position.mover), "normal", "by mate", "przez mata");
    return draw("normal", "by stalemate", "przez pata");
  }
  if (lacks_material(position)) return draw("normal", "by insufficient material", "z braku materiału do mata");
  if (is_third_occurrence(game)) return draw("normal", "by repetition", "przez trzykrotne powtórzenie pozycji");
  if (position.quiet_plies >= 100) return draw("normal", "by the fifty-move rule", "na mocy reguły 50 posunięć");
  if (game.played().size() >= most_plies) {
    return draw("adjudication", "at the limit on the game's length", "po osiągnięciu limitu długości partii");
  }
  return std::nullopt;
}

}  // namespace chess
