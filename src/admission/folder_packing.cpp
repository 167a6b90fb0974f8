#include "folder_packing.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <memory>
#include <set>

#include "archive_rules.hpp"
#include "liga/core/error.hpp"

namespace liga::admission {
namespace {

std::set<fs::path> paths_to_pack(const fs::path& folder) {
  std::set<fs::path> paths;
  try {
    for (fs::recursive_directory_iterator entry(folder); entry != decltype(entry)() && std::ssize(paths) <= kMostFiles;
         ++entry) {
      if (is_litter(entry->path().filename().native())) {
        entry.disable_recursion_pending();
      } else if (fs::is_regular_file(entry->symlink_status())) {
        paths.insert(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw_host_error("read " + error.path1().string(), error.code().value());
  }
  if (paths.empty()) throw UsageError(folder.string() + " is a folder with no files in it");
  return paths;
}

}  // namespace

std::optional<Content> pack_folder(const fs::path& folder, std::uint64_t most) {
  // An exception must not pass through the library, so its output waits here until it has returned.
  std::string written;
  const auto keep = [](archive*, void* out, const void* data, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_gnutar(writer.get());
  archive_write_open(writer.get(), &written, nullptr, keep, nullptr);
  ContentWriter packed;
  for (const fs::path& path : paths_to_pack(folder)) {
    const Descriptor file = open_file(path, O_RDONLY);
    const ByteSource content = source_of_file(file.get());
    if (packed.size() + content.size > most) return std::nullopt;
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.lexically_relative(folder).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size));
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
