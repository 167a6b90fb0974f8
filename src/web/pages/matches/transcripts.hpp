#pragma once

#include <map>
#include <vector>

#include "liga/games/replay.hpp"
#include "liga/model/error_passage.hpp"
#include "pages/matches/leg.hpp"

namespace liga::web {

// What bots were sent and answered in a range of a leg's deals, and what the reader's own wrote to standard error. It
// borrows the call and the leg.
class Transcripts {
 public:
  Transcripts(const Call& call, const Leg& leg, games::DealRange range);

  // Returns the data of the template "transcript" for each of the leg's transcribed places that took part in the deal.
  [[nodiscard]] Json of_deal(int deal) const;

 private:
  [[nodiscard]] Json of_seat(std::size_t place, std::size_t seat, int deal) const;

  const Call& call_;
  const Leg& leg_;
  std::map<int, games::DealExchanges> exchanges_;
  std::map<std::size_t, std::vector<ErrorPassage>> passages_;  // by place
};

// Returns whether a bot wrote to standard error in a match that did not record in which deals.
bool has_unsplit_errors(const Match& match, std::size_t place);

// Returns the data of the template "passage" for what a bot wrote in the deal of its fault, seat by seat.
Json last_words_of(const Call& call, const Leg& leg, std::size_t place);

}  // namespace liga::web
