#pragma once

#include <string_view>
#include <vector>

#include "liga/referee/referee.hpp"
#include "reading/sources.hpp"

// These functions give the reasons for refusing a program that was built but failed one of its game's trials.
namespace liga::admission {

// Returns the reason if the system's loader could not start the program for lack of a library.
std::optional<Message> missing_library(const referee::TrialResult& failed);
// Quotes the last lines that the program wrote to standard error.
Message standard_error_tail(std::string_view standard_error);
// Finds the cause of a crash, and its place in the contestant's own code, in what a sanitizer wrote.
std::vector<Message> read_crash_report(std::string_view report, const Sources& sources);

}  // namespace liga::admission
