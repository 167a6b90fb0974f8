#pragma once

#include <cstdint>
#include <vector>

#include "liga/admission/reading/code_reader.hpp"

namespace liga::similarity {

// A few tokens in a row, reduced to what a disguise leaves alone.
struct Fragment {
  std::uint64_t hash = 0;
  int file = 0;
  int first_line = 0;
  int last_line = 0;
};

// Returns the fragment that starts at each token, in order of file and place.
std::vector<Fragment> fragments_of(const admission::CodeFiles& code);

}  // namespace liga::similarity
