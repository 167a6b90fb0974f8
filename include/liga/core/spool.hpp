#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "liga/core/byte_source.hpp"
#include "liga/core/descriptor.hpp"
#include "liga/core/files.hpp"

namespace liga {

// Opens a new, empty file on the disk of `folder`. The file has no name, so its room is freed when it is closed, even
// by the death of the process. Throws HostError.
Descriptor unnamed_file(const fs::path& folder);

// Owns a growing buffer of bytes. They are in memory at first, and in an unnamed file once the owner moves them there.
// One thread at a time may change a spool, and any number may read it. A failure of the file throws HostError.
class Spool {
 public:
  Spool() = default;
  explicit Spool(std::string bytes) : size_(bytes.size()), memory_(std::move(bytes)) {}

  // Does nothing if the bytes are on disk already.
  void move_to_disk(const fs::path& folder);
  void append(std::string_view bytes);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  // The descriptor is empty while the bytes are in memory.
  [[nodiscard]] const Descriptor& file() const { return file_; }
  // Gives at most `most` bytes from `offset` on. The source is valid until the spool is changed or moved.
  [[nodiscard]] ByteSource source(std::uint64_t offset = 0,
                                  std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;

 private:
  std::uint64_t size_ = 0;
  std::string memory_;
  Descriptor file_;
};

}  // namespace liga
