#pragma once

#include <string>
#include <vector>

#include "liga/referee/language.hpp"

// Asks each language's tools, in the sandbox, what this host offers. Any thread may call these functions. What cannot
// be found out is left empty.
namespace liga::admission {

// Returns a version such as "3.11.2". It is cached until the language's tools change.
std::string version_of(const referee::Language& language, sandbox::Protection protection);

// Returns the libraries that a bot can use besides the standard one, such as "numpy 1.24.2". The list may be as old as
// `freshness`.
std::vector<std::string> libraries_of(const referee::Language& language, sandbox::Protection protection,
                                      std::chrono::seconds freshness = {});

}  // namespace liga::admission
