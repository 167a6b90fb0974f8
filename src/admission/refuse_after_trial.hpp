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

// Returns a message that names the system calls, if the sandbox's filter seems to be why the program failed.
std::optional<Message> stopping_calls(const referee::TrialResult& failed, const std::vector<std::string>& source_names);

// Lists the libraries that the language of this title has here, if the reasons for a refusal show that one was missing.
std::vector<Message> libraries_if_missing(const std::string& title, const std::vector<Message>& reasons,
                                          sandbox::Protection protection);

}  // namespace liga::admission
