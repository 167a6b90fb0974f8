#pragma once

#include <string>
#include <vector>

namespace liga::games {

// What a seat was sent, and what it did about the question that ends that text. It is a plain value.
struct Exchange {
  enum class Reply {
    not_asked,
    answered,
    missed,  // No answer came, and the rules forgave that.
    faulted,
    not_kept,  // Another seat's fault cut the turn short, and the log has no answers from it.
  };

  std::string sent;
  Reply reply = Reply::not_asked;
  std::string answer{};  // As the log keeps it, which is in its plainest spelling.
};

// Each seat's exchanges in one deal. Whatever is sent before the first deal belongs to that deal.
using DealExchanges = std::vector<std::vector<Exchange>>;

}  // namespace liga::games
