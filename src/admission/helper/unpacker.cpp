// The unpacker reads the archive that its argument names, and writes the entries to standard output as frames. It runs
// in the sandbox, so an archive that exploits libarchive gains no more than a bot has. It enforces no limits.

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>
#include <cstdio>
#include <string_view>

#include "reading/unpacker_frame.hpp"

namespace liga::admission {
namespace {

using Kind = Frame::Kind;

void send(Kind kind, std::string_view bytes = "", std::int64_t stated_size = 0) {
  bytes = bytes.substr(0, kLongestFrame);
  const Frame frame{kind, static_cast<std::uint32_t>(bytes.size()), stated_size};
  (void)std::fwrite(&frame, sizeof frame, 1, stdout);
  (void)std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

void send_damage(archive* reader) {
  const char* cause = archive_error_string(reader);
  send(Kind::damaged, cause != nullptr ? cause : "it ends too soon");
}

Kind kind_of(archive_entry* entry) {
  if (archive_entry_filetype(entry) == AE_IFDIR) return Kind::folder;
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) return Kind::special;
  return archive_entry_is_encrypted(entry) != 0 ? Kind::encrypted_file : Kind::file;
}

void send_entries(archive* reader) {
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(reader, &entry);
    if (status == ARCHIVE_EOF) return send(Kind::end);
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) return send_damage(reader);
    send(kind_of(entry), archive_entry_pathname(entry), archive_entry_size(entry));
    std::array<char, kLongestFrame> piece;
    la_ssize_t size = 0;
    while ((size = archive_read_data(reader, piece.data(), piece.size())) > 0)
      send(Kind::data, {piece.data(), static_cast<std::size_t>(size)});
    if (size < 0) return archive_entry_is_encrypted(entry) != 0 ? send(Kind::needs_password) : send_damage(reader);
  }
}

void unpack(const char* path) {
  // libarchive gives no name at all where the locale cannot spell one that is marked as UTF-8.
  (void)std::setlocale(LC_CTYPE, "C.UTF-8");
  send(Kind::begin);
  (void)std::fflush(stdout);
  archive* reader = archive_read_new();
  for (const auto support :
       {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader);
  }
  archive_read_open_filename(reader, path, kLongestFrame) == ARCHIVE_OK ? send_entries(reader) : send_damage(reader);
  archive_read_free(reader);
}

}  // namespace
}  // namespace liga::admission

int main(int count, char** words) {
  if (count != 2) return 2;
  liga::admission::unpack(words[1]);
  return 0;
}
