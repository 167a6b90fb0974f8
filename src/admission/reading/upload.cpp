#include "liga/admission/reading/upload.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <system_error>

#include "liga/admission/reading/packing.hpp"
#include "liga/core/text.hpp"
#include "reading/refuse_archive.hpp"

namespace liga::admission {
namespace {

std::set<fs::path> paths_to_pack(const fs::path& folder) {
  std::set<fs::path> paths;
  try {
    for (fs::recursive_directory_iterator entry(folder); entry != decltype(entry)() && std::ssize(paths) <= kMostFiles;
         ++entry) {
      if (is_ignored(entry->path())) {
        entry.disable_recursion_pending();
        paths.insert(entry->path());
      } else if (fs::is_regular_file(entry->symlink_status())) {
        paths.insert(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw_host_error("read", error.path1().string(), error.code().value());
  }
  if (std::ranges::all_of(paths, is_ignored))
    throw UsageError(Message{"file.empty_folder", {{"folder", folder.string()}}});
  return paths;
}

// What is ignored is packed as an empty file, so that the verdict can name it. A Python package keeps its name.
std::vector<File> files_in(const fs::path& folder) {
  std::vector<File> files;
  std::error_code error;
  const fs::path name = fs::weakly_canonical(folder, error).filename();
  const fs::path top = fs::exists(folder / "__init__.py", error) && !is_ignored(name) ? name : fs::path();
  for (const fs::path& path : paths_to_pack(folder)) {
    error.clear();
    files.push_back({top / path.lexically_relative(folder),
                     is_ignored(path) ? Content() : Content::of_file(path, fs::file_size(path, error))});
    if (error) throw_host_error("read", path.string(), error.value());
  }
  return files;
}

// Packs files as a tar archive, which is marked as too large if it would be larger than an upload may be.
Upload packed_upload(const std::string& name, const std::vector<File>& files) {
  const std::string filename = fs::path(name).filename().string() + ".tar";
  std::optional<Content> packed = pack(files, ArchiveFormat::tar, kLargestUpload);
  return {filename, packed.value_or(Content()), !packed};
}

}  // namespace

bool is_ignored(const fs::path& path) { return !ignored_part_of(path.filename().native()).empty(); }

Upload Upload::of(const std::string& name, const std::vector<File>& files) {
  return files.size() == 1 ? Upload{files.front().path, files.front().content} : packed_upload(name, files);
}

Upload Upload::named(const std::string& bot, const games::Game& game) {
  if (bot.starts_with(kCommandPrefix)) {
    if (trim(bot.substr(kCommandPrefix.size())).empty()) throw UsageError(Message{"file.no_command"});
    return {.filename = bot, .command = bot.substr(kCommandPrefix.size())};
  }
  if (bot.starts_with(games::kHousePrefix)) return of(game.house_bot(bot));
  if (std::error_code ignored;
      !fs::exists(bot, ignored) && std::ranges::count(game.house_bots, bot, &games::HouseBot::name) != 0)
    throw UsageError(Message{"file.unreadable_house_bot", {{"file", bot}, {"cause", errno_message(ENOENT)}}});
  return from_disk(bot);
}

Upload Upload::from_disk(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) {
    const int cause = errno;
    if (cause == EMFILE || cause == ENFILE || cause == ENOMEM) throw_host_error("read", path, cause);
    throw UsageError(Message{"file.unreadable", {{"file", path}, {"cause", errno_message(cause)}}});
  }
  if (S_ISDIR(status.st_mode)) return packed_upload(fs::weakly_canonical(path), files_in(path));

  const std::string name = fs::path(path).filename();
  ContentWriter content;
  // A pipe or a device has no size to go by.
  for (std::array<char, 64 * kKiB> chunk; std::max<std::uint64_t>(status.st_size, content.size()) <= kLargestUpload;) {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(file.get(), chunk.data(), chunk.size()));
    if (size < 0) throw_host_error("read", path, errno);
    if (size == 0) return {name, std::move(content).finish()};
    content.append(std::string_view(chunk.data(), size));
  }
  return {name, {}, true};
}

}  // namespace liga::admission
