#pragma once

#include <string>
#include <string_view>

// Checks and compares the names of people, entrants and leagues. Any thread may call these functions.
namespace liga {

// Gives a name as it is stored and shown: composed, trimmed, with single spaces. Throws UsageError if it is empty,
// longer than 64 characters, not UTF-8 or has control characters. `what` is the kind of name, as in the message codes
// name.of.*.
std::string clean_name(std::string_view name, std::string_view what);
// Gives a key that is equal for names that differ only in case, spacing or Unicode form.
std::string name_key(std::string_view name);

// Gives the name_key() of `name` without its accents, so that "Łukasz Żółć" gives "lukasz zolc".
std::string without_accents(std::string_view name);

}  // namespace liga
