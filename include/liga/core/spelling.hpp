#pragma once

#include <string>
#include <string_view>

// Telling that two names may be spellings of one. This is for finding what to ask a person, and never decides alone.
namespace liga {

// The name_key() of `name` without its accents, so that "Łukasz Żółć" gives "lukasz zolc".
std::string without_accents(std::string_view name);

// Whether at most `most` insertions, deletions, changes or swaps of neighbours turn one text into the other. Both must
// be UTF-8. The time grows fourfold with each edit that is allowed.
bool is_within_edits(std::string_view one, std::string_view other, int most);

}  // namespace liga
