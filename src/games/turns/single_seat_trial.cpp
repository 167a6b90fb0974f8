#include "turns/single_seat_trial.hpp"

#include "liga/core/error.hpp"

namespace liga::games {

SingleSeatTrial::SingleSeatTrial(std::unique_ptr<State> match, Seat own, Others others)
    : match_(std::move(match)), own_(own), others_(std::move(others)) {
  play_others();
}

std::optional<RuleViolation> SingleSeatTrial::answer(Seat seat, std::string_view line) {
  if (auto violation = vet ? vet(line) : std::nullopt) return violation;
  return match_->answer(seat, line);
}

bool SingleSeatTrial::excuse(Seat seat) { return may_excuse && may_excuse() && match_->excuse(seat); }

void SingleSeatTrial::advance() {
  if (forfeited_) return;
  match_->advance();
  play_others();
}

void SingleSeatTrial::play_others() {
  while (!match_->over()) {
    const Seats due = match_->due();
    for (std::size_t seat = 0; seat < kMostSeats; ++seat) {
      if (!due[seat] || seat_at(seat) == own_) continue;
      std::string input;
      match_->tell(seat_at(seat), {}, input);
      const auto violation = match_->answer(seat_at(seat), others_(seat_at(seat), input));
      LIGA_ASSERT(!violation);
    }
    if (due[index_of(own_)]) return;
    match_->advance();
  }
}

}  // namespace liga::games
