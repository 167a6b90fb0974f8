#pragma once

#include "liga/league/storage/data_directory.hpp"

namespace liga::league {

// Writes one file with everything in it, the configuration too, while others go on working. It replaces an earlier
// backup of the same directory in one step. Any other backup is renamed, and its new name given; what is no backup is
// refused.
std::optional<fs::path> back_up(DataDirectory& data, const fs::path& file);

// Into a folder that is empty or missing. Throws Refusal, leaving it empty, unless the file is a sound backup.
void restore(const fs::path& file, const fs::path& folder);

}  // namespace liga::league
