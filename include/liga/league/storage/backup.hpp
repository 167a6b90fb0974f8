#pragma once

#include "liga/league/storage/data_directory.hpp"

namespace liga::league {

// Writes the database and the configuration to one file, while other processes go on working. An earlier backup of the
// same directory is replaced atomically. A backup of another directory is renamed, and its new name is returned. Throws
// Refusal if `file` is anything else.
std::optional<fs::path> back_up(DataDirectory& data, const fs::path& file);

// Restores a backup into an empty or missing folder. Throws Refusal, leaving the folder empty, unless `file` is sound.
void restore(const fs::path& file, const fs::path& folder);

}  // namespace liga::league
