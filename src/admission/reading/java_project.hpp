#pragma once

#include <optional>
#include <vector>

#include "liga/sandbox/sandbox.hpp"
#include "reading/sources.hpp"

namespace liga::admission {

// Names each source after its public class, finds the class to start, and moves the project's jars to the folder that
// config/languages.jsonc puts on the class path. Throws Refused if no class can start, or several can.
void fix_up_java(Sources& sources);

// Returns the program if `files`, which are the contents of `upload`, are those of a runnable jar or include exactly
// one. `entry` is the path of the jar to start, or empty if that is not known.
std::optional<Sources> read_runnable_jar(sandbox::Sandbox& sandbox, const File& upload, const std::vector<File>& files,
                                         const std::string& entry);

// Returns whether `files` are the contents of a jar that has compiled classes.
bool is_unpacked_jar(const std::vector<File>& files);

}  // namespace liga::admission
