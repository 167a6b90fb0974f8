#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "liga/games/exchange.hpp"
#include "liga/games/game.hpp"

namespace liga::games {

// Sorts what the seats of a replay are sent and answer by deal, and keeps the deals in one range. It borrows the game.
class ExchangeSorter {
 public:
  ExchangeSorter(const Game& game, std::size_t seats, DealRange range)
      : tcp_(game.tcp), range_(range), deal_of_(seats) {}

  // Over TCP, the end of one deal and the start of the next may be sent in the same turn.
  void note_sent(std::size_t seat, int deal_in_play, std::string_view text) {
    if (!tcp_) deal_of_[seat] = deal_in_play;
    while (!text.empty()) {
      const std::string_view block = text.substr(0, tcp_ ? tcp_->length_of_block(text) : text.size());
      text.remove_prefix(block.size());
      const TcpTransport::Place place = tcp_ ? tcp_->place_of_block(block) : TcpTransport::Place::within_deal;
      if (place == TcpTransport::Place::starts_deal) ++deal_of_[seat];
      if (Exchange* open = place == TcpTransport::Place::ends_match ? nullptr : open_exchange(seat))
        open->sent += block;
    }
  }

  void note_reply(std::size_t seat, Exchange::Reply reply, std::string_view answer = {}) {
    Exchange* open = open_exchange(seat);
    if (open == nullptr) return;
    open->reply = reply;
    open->answer = answer;
  }

  [[nodiscard]] bool is_past(int deal_in_play) const { return deal_in_play > range_.last; }
  std::map<int, DealExchanges> take() { return std::move(deals_); }

 private:
  // Returns the seat's exchange that has no reply yet, or null if the seat's deal is not in the range.
  Exchange* open_exchange(std::size_t seat) {
    const int deal = std::max(deal_of_[seat], 1);
    if (deal < range_.first || deal > range_.last) return nullptr;
    std::vector<Exchange>& own = deals_.try_emplace(deal, deal_of_.size()).first->second[seat];
    if (own.empty() || own.back().reply != Exchange::Reply::not_asked) own.emplace_back();
    return &own.back();
  }

  const std::optional<TcpTransport>& tcp_;
  DealRange range_;
  std::vector<int> deal_of_;  // by seat
  std::map<int, DealExchanges> deals_;
};

}  // namespace liga::games
