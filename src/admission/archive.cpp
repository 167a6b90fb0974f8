#include "archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <map>
#include <memory>
#include <set>

#include "liga/core/bytes.hpp"
#include "liga/core/encoding.hpp"
#include "liga/core/text.hpp"
#include "refused.hpp"

namespace liga::admission {
namespace {

constexpr std::uint64_t kMostBytes = 256 * kMiB;
constexpr std::int64_t kMostFiles = 5000;
constexpr std::size_t kLongestName = 255;
constexpr std::size_t kLongestPath = 1024;

// In lower case. Hidden files and folders are litter too.
constexpr std::array<std::string_view, 9> kLitterNames = {
    "__macosx", "__pycache__", "cmakefiles", "thumbs.db", "desktop.ini", "venv", "node_modules", "ipch", "nbproject"};
constexpr std::array<std::string_view, 12> kLitterEndings = {"~",    ".bak", ".swp", ".orig",   ".o",      ".obj",
                                                             ".pdb", ".ilk", ".pch", ".layout", ".depend", ".dsym"};

bool is_litter(std::string_view path) {
  const std::string lower = ascii_lower(path);
  return std::ranges::any_of(split(lower, '/'), [](std::string_view part) {
    return part.starts_with('.') || part.starts_with("cmake-build-") || std::ranges::count(kLitterNames, part) != 0 ||
           std::ranges::any_of(kLitterEndings, [&](std::string_view ending) { return part.ends_with(ending); });
  });
}

// libarchive gives names in the thread's locale, and none at all where that cannot spell them.
class Utf8Locale {
 public:
  Utf8Locale() : own_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(own_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(before_);
    if (own_ != nullptr) ::freelocale(own_);
  }

 private:
  locale_t own_;
  locale_t before_;
};

bool is_plain(archive_entry* entry) {
  return archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
}

class Reader {
 public:
  Reader(const std::string& name, std::string_view bytes)
      : name_(name), archive_(archive_read_new(), archive_read_free) {
    for (const auto support :
         {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_filter_gzip,
          archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(archive_.get());
    }
    if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) damaged();
  }

  // A later copy of a file replaces an earlier one, as it would on a disk.
  std::map<std::string, std::string> read(Links links) {
    std::map<std::string, std::string> files;
    std::int64_t entries = 0;
    std::int64_t count = 0;
    for (archive_entry* entry = nullptr;;) {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return files;
      if (status < ARCHIVE_WARN) damaged();
      const bool folder = archive_entry_filetype(entry) == AE_IFDIR;
      count += folder ? 0 : 1;
      if (count > kMostFiles || ++entries > 2 * kMostFiles) refuse("archive.too_many", {{"limit", kMostFiles}});
      const std::string path = path_of(entry);
      const bool wanted = !folder && !path.empty() && !is_litter(path) && (links == Links::refuse || is_plain(entry));
      if (wanted) check_plain(entry, path);
      std::string content = content_of(entry, wanted);
      if (wanted) files[path] = std::move(content);
    }
  }

 private:
  [[noreturn]] void refuse(const char* code, std::vector<Message::Argument> arguments = {}) const {
    arguments.push_back({"file", name_});
    throw Refused(Message{code, std::move(arguments)});
  }

  [[noreturn]] void damaged() const {
    const char* cause = archive_error_string(archive_.get());
    refuse("archive.damaged", {{"cause", excerpt(cause != nullptr ? cause : "it ends too soon")}});
  }

  std::string path_of(archive_entry* entry) const {
    const char* raw = archive_entry_pathname(entry);
    if (raw == nullptr) damaged();
    const std::string given = replace_all(decode_name(raw), "\\", "/");
    std::vector<std::string> parts;
    for (const std::string_view part : split(given, '/')) {
      if (part == ".." || given.starts_with('/')) refuse("archive.outside", {{"path", excerpt(given)}});
      if (part.size() > kLongestName || given.size() > kLongestPath)
        refuse("archive.long_name", {{"path", excerpt(given)}});
      if (!part.empty() && part != ".") parts.emplace_back(part);
    }
    // Windows' own tools end a folder's name with a backslash and do not mark it otherwise.
    return given.ends_with('/') ? "" : join(parts, "/");
  }

  void check_plain(archive_entry* entry, const std::string& path) const {
    if (!is_plain(entry)) {
      refuse("archive.link", {{"path", excerpt(path)}});
    }
    if (archive_entry_is_encrypted(entry) != 0) refuse("archive.encrypted");
  }

  // The stated size gives a quick refusal, and the count of real bytes an honest one.
  std::string content_of(archive_entry* entry, bool wanted) {
    const auto check_size = [&](std::uint64_t more) {
      if (more > kMostBytes - unpacked_) refuse("archive.too_large", {{"limit", std::int64_t{kMostBytes / kMiB}}});
    };
    check_size(std::max<std::int64_t>(archive_entry_size(entry), 0));
    std::string content;
    for (std::array<char, 64 * kKiB> chunk;;) {
      const la_ssize_t size = archive_read_data(archive_.get(), chunk.data(), chunk.size());
      if (size < 0 && archive_entry_is_encrypted(entry) != 0) refuse("archive.encrypted");
      if (size < 0) damaged();
      if (size == 0) return content;
      check_size(size);
      unpacked_ += size;
      if (wanted) content.append(chunk.data(), size);
    }
  }

  const std::string& name_;
  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::uint64_t unpacked_ = 0;
};

void unwrap(std::vector<File>& files) {
  while (!files.empty()) {
    const std::string folder = files.front().path.substr(0, files.front().path.find('/') + 1);
    if (folder.empty() || !std::ranges::all_of(files, [&](const File& file) { return file.path.starts_with(folder); }))
      return;
    for (File& file : files) file.path.erase(0, folder.size());
  }
}

}  // namespace

std::string pack(const fs::path& folder, std::size_t most) {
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
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_gnutar(writer.get());
  const auto append = [](archive*, void* out, const void* data, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer.get(), &bytes, nullptr, append, nullptr);
  for (const fs::path& path : paths) {
    if (std::error_code ignored; bytes.size() + fs::file_size(path, ignored) > most) return std::string(most + 1, ' ');
    const std::string content = read_file(path);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.lexically_relative(folder).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
  archive_write_close(writer.get());
  return bytes;
}

std::vector<File> unpack(const std::string& name, std::string_view bytes, Links links) {
  std::map<std::string, std::string> found = Reader(name, bytes).read(links);
  std::vector<File> files;
  for (auto& [path, content] : found) {
    if (const auto below = found.lower_bound(path + '/');
        below != found.end() && below->first.starts_with(path + '/')) {
      throw Refused(
          Message{"archive.damaged", {{"file", name}, {"cause", excerpt(path) + " is both a file and a folder"}}});
    }
    files.push_back({path, std::move(content)});
  }
  unwrap(files);
  return files;
}

}  // namespace liga::admission
