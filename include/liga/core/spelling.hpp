#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/core/message.hpp"

// Finds names that may be misspellings of each other. The results are suggestions for a person, and never decide
// anything alone. Any thread may call these functions.
namespace liga {

// Says whether at most `most` insertions, deletions, changes or swaps of neighbours turn one text into the other. Both
// must be UTF-8. The time grows fourfold with each edit that is allowed.
bool is_within_edits(std::string_view one, std::string_view other, int most);

// Gives the choice that is fewest edits away from `typed`. `choices` must not be empty.
std::string nearest(std::string_view typed, const std::vector<std::string>& choices);
// Makes the message "there is no <what> '<typed>'; did you mean '<meant>'?".
Message did_you_mean(std::string_view what, std::string_view typed, std::string_view meant);
// Says that there is no such thing, and suggests the nearest choice. If none is near, it lists up to 12 choices.
Message no_such(std::string_view what, std::string_view typed, const std::vector<std::string>& choices);

// Collects the `name` of each element, for use as choices.
template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& each : all) names.push_back(each.name);
  return names;
}

}  // namespace liga
