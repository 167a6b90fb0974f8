#pragma once

#include <optional>
#include <vector>

#include "liga/model/program.hpp"

namespace liga::admission {

enum class ArchiveFormat { tar, zip };

// Packs files as an archive. Returns nothing if that would take more than `most` bytes. Any thread may call it, and it
// throws HostError if a file cannot be read.
std::optional<Content> pack(const std::vector<File>& files, ArchiveFormat packing, std::uint64_t most = Content::kAll);

}  // namespace liga::admission
