#include "liga/core/content.hpp"

#include <fcntl.h>

#include <algorithm>

#include "liga/core/bytes.hpp"

namespace liga {

Content::Content(Spool spool) : size_(spool.size()) {
  reader_ = std::make_shared<const Reader>([kept = std::make_shared<const Spool>(std::move(spool))](
                                               std::uint64_t offset, std::uint64_t size, const ByteSink& sink) {
    kept->source(offset, size).copy_to(sink);
  });
}

Content Content::copy_of(const ByteSource& source) {
  ContentWriter writer;
  writer.append(source);
  return std::move(writer).finish();
}

Content Content::of_file(fs::path path, std::uint64_t size) {
  Content content;
  content.size_ = size;
  content.reader_ = std::make_shared<const Reader>(
      [path = std::move(path)](std::uint64_t offset, std::uint64_t count, const ByteSink& sink) {
        const Descriptor file = open_file(path, O_RDONLY);
        source_of_file(file.get(), offset, count).copy_to(sink);
      });
  return content;
}

Content Content::part(std::uint64_t offset, std::uint64_t most) const {
  const std::uint64_t skipped = std::min(offset, size_);
  Content content = *this;
  content.offset_ += skipped;
  content.size_ = std::min(most, size_ - skipped);
  return content;
}

std::string Content::read(std::uint64_t most) const { return read_all(part(0, most).source()); }

ByteSource Content::source() const {
  return {size_, [content = *this](const ByteSink& sink) {
            if (content.reader_ && !content.empty()) (*content.reader_)(content.offset_, content.size_, sink);
          }};
}

void ContentWriter::append(std::string_view bytes) {
  constexpr std::uint64_t kMostInMemory = kMiB;
  if (!spool_.file() && size() + bytes.size() > kMostInMemory) spool_.move_to_disk(cache_folder());
  spool_.append(bytes);
}

void ContentWriter::append(const ByteSource& source) {
  source.copy_to([this](std::string_view piece) { append(piece); });
}

}  // namespace liga
