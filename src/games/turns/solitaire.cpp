#include "turns/solitaire.hpp"

#include "liga/core/error.hpp"

namespace liga::games {

Solitaire::Solitaire(std::unique_ptr<State> match, Seat own, Others others)
    : match_(std::move(match)), own_(own), others_(std::move(others)) {
  play_others();
}

std::optional<Offence> Solitaire::answer(Seat seat, std::string_view line) {
  if (auto offence = vet ? vet(line) : std::nullopt) return offence;
  return match_->answer(seat, line);
}

bool Solitaire::excuse(Seat seat) { return may_excuse && may_excuse() && match_->excuse(seat); }

void Solitaire::advance() {
  if (forfeited_) return;
  match_->advance();
  play_others();
}

void Solitaire::play_others() {
  while (!match_->over()) {
    const Seats due = match_->due();
    for (std::size_t seat = 0; seat < kMostSeats; ++seat) {
      if (!due[seat] || seat_at(seat) == own_) continue;
      std::string input;
      match_->tell(seat_at(seat), {}, input);
      const auto offence = match_->answer(seat_at(seat), others_(seat_at(seat), input));
      LIGA_ASSERT(!offence);
    }
    if (due[index_of(own_)]) return;
    match_->advance();
  }
}

}  // namespace liga::games
