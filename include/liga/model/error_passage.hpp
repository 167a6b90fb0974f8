#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace liga {

// The deal of whatever a bot writes once its match is over.
constexpr int kAfterLastDeal = std::numeric_limits<int>::max();

// What one seat's process wrote to standard error in one deal. It is a plain value that any thread may use.
struct ErrorPassage {
  std::size_t seat = 0;
  int deal = 0;
  int last_deal = 0;  // This is later than `deal` only for a run of deals of which no text was kept.
  // False if the bot may still have been at work when the deal began, so that the first lines may be of the deal
  // before.
  bool has_sure_start = true;
  std::string head;
  std::uint64_t cut = 0;  // The number of bytes that were left out between `head` and `tail`.
  std::string tail;

  bool operator==(const ErrorPassage&) const = default;
};

// Returns the form in which passages are stored and sent. Two such forms may be joined into one.
std::string pack_passages(const std::vector<ErrorPassage>& passages);
// Throws DamagedData for bytes that pack_passages() could not have returned.
std::vector<ErrorPassage> unpack_passages(std::string_view packed);

}  // namespace liga
