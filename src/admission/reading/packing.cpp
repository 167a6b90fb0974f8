#include "liga/admission/reading/packing.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include <ctime>
#include <memory>

namespace liga::admission {
namespace {

// libarchive marks the names in a zip as UTF-8 only while that is the thread's encoding.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(earlier_); }

 private:
  static inline const locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t earlier_ = ::uselocale(utf8_);
};

}  // namespace

std::optional<Content> pack(const std::vector<File>& files, ArchiveFormat packing, std::uint64_t most) {
  const Utf8Locale locale;
  // An exception must not pass through the library, so its output waits here until it has returned.
  std::string written;
  const auto keep = [](archive*, void* out, const void* data, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  if (packing == ArchiveFormat::zip) {
    archive_write_set_format_zip(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
  } else {
    archive_write_set_format_gnutar(writer.get());
  }
  archive_write_open(writer.get(), &written, nullptr, keep, nullptr);
  ContentWriter packed;
  for (const File& file : files) {
    const ByteSource content = file.content.source();
    if (packed.size() + content.size > most) return std::nullopt;
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size));
    // A tar has no times, so that the same files always make the same upload.
    if (packing == ArchiveFormat::zip) archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_write_header(writer.get(), entry.get());
    content.copy_to([&](std::string_view piece) {
      archive_write_data(writer.get(), piece.data(), piece.size());
      packed.append(written);
      written.clear();
    });
  }
  archive_write_close(writer.get());
  packed.append(written);
  if (packed.size() > most) return std::nullopt;
  return std::move(packed).finish();
}

}  // namespace liga::admission
