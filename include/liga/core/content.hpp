#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

#include "liga/core/byte_source.hpp"
#include "liga/core/spool.hpp"

namespace liga {

// The bytes of a file, which may be too many to hold in memory. They never change, so copies and parts share them, and
// any thread may read them. Reading throws HostError if they are on a disk that fails.
class Content {
 public:
  static constexpr std::uint64_t kAll = std::numeric_limits<std::uint64_t>::max();

  Content() = default;
  Content(std::string bytes) : Content(Spool(std::move(bytes))) {}
  Content(std::string_view bytes) : Content(std::string(bytes)) {}
  Content(const char* text) : Content(std::string(text)) {}
  explicit Content(Spool spool);

  // Reads the source once, and keeps its bytes as a ContentWriter does.
  static Content copy_of(const ByteSource& source);
  // The file is opened at each read, so it must stay as it is while the content is in use.
  static Content of_file(fs::path path, std::uint64_t size);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  // Gives at most `most` bytes from `offset` on, without copying them.
  [[nodiscard]] Content part(std::uint64_t offset, std::uint64_t most = kAll) const;
  // Copies at most the first `most` bytes into memory.
  [[nodiscard]] std::string read(std::uint64_t most = kAll) const;
  // The source keeps the bytes alive.
  [[nodiscard]] ByteSource source() const;
  [[nodiscard]] Digest digest() const { return digest_of(source()); }

  bool operator==(const Content& other) const { return size_ == other.size_ && digest() == other.digest(); }

 private:
  using Reader = std::function<void(std::uint64_t offset, std::uint64_t size, const ByteSink& sink)>;

  std::shared_ptr<const Reader> reader_;
  std::uint64_t offset_ = 0;
  std::uint64_t size_ = 0;
};

// Builds a Content piece by piece, on one thread. Up to 1 MiB stays in memory, and more goes to an unnamed file in this
// user's cache. Appending throws HostError if that file cannot be written.
class ContentWriter {
 public:
  void append(std::string_view bytes);
  void append(const ByteSource& source);
  [[nodiscard]] std::uint64_t size() const { return spool_.size(); }
  [[nodiscard]] Content finish() && { return Content(std::move(spool_)); }

 private:
  Spool spool_;
};

}  // namespace liga
