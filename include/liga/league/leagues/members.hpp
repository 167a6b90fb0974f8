#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/model/league.hpp"

// A league's setting "members" is "all", or the classes that the league is kept to. Any thread may call these
// functions.
namespace liga::league {

// Returns a key that is the same for "3b", "3B" and "3 b".
std::string class_key(std::string_view name);

// Returns the classes that a value of the setting lists, or none for "all". Throws UsageError if it lists nothing.
std::vector<std::string> classes_in(std::string_view members);
bool is_member(const League& league, std::string_view school_class);

}  // namespace liga::league
