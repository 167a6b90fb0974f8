#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"

namespace liga::admission {

constexpr std::string_view kProjectFile = "bot.jsonc";

// What a project's optional bot.jsonc says. Its paths are relative to the project's top.
struct ProjectFile {
  std::string entry;
  const referee::Language* language = nullptr;
  std::vector<std::string> flags;
  std::vector<std::string> leave_out;
};

// Takes bot.jsonc out of `files` and reads it. Everything is empty if there is none. Throws Refused for a mistake in
// it.
ProjectFile take_project_file(std::vector<File>& files);

// Returns the file that pom.xml or package.json names as the start, or empty text if neither names one of `paths`.
std::string start_declared_in(const std::vector<File>& files, const std::vector<std::string>& paths);

// Returns whether the path, or a folder above it, matches one of the shell's patterns.
bool matches_any(const std::vector<std::string>& patterns, const std::string& path);

}  // namespace liga::admission
