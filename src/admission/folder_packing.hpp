#pragma once

#include <optional>

#include "liga/core/content.hpp"

namespace liga::admission {

// A folder's plain files as a tar archive, without litter. Nothing if that would be larger than `most` bytes. Throws
// UsageError for a folder with no files, and HostError.
std::optional<Content> pack_folder(const fs::path& folder, std::uint64_t most);

}  // namespace liga::admission
