#pragma once

#include "arguments/options.hpp"
#include "liga/league/accounts/class_import.hpp"

namespace liga::cli {

inline constexpr Parameter kOutputOption{"--output FILE", "A new file for the passwords (default: standard output)"};

// Writes first passwords as CSV, to the file that --output names or else to standard output; --json prints them as
// JSON. The passwords are kept nowhere else, so this throws Refusal rather than replace a file.
void write_first_passwords(const Arguments& arguments, const std::vector<league::IssuedPassword>& enrolled);

}  // namespace liga::cli
