#pragma once

#include <array>

#include "liga/coach/strategy.hpp"

// The kinds of hand that the coach speaks of.
namespace liga::coach {

// The hands whose strength lies from `first` to `last`. Each of those two is written as its three digits.
struct HandGroup {
  const char* name;
  int first;
  int last;

  [[nodiscard]] bool has(const Hand& hand) const {
    return hand.strength() >= Hand::of(first).strength() && hand.strength() <= Hand::of(last).strength();
  }
};

inline constexpr std::array<HandGroup, 6> kHandGroups = {{{"seven_or_less", 124, 467},
                                                          {"eight_high", 128, 578},
                                                          {"low_pair", 112, 448},
                                                          {"high_pair", 155, 788},
                                                          {"straight", 123, 678},
                                                          {"three", 111, 888}}};

}  // namespace liga::coach
