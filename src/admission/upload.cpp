#include "liga/admission/upload.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "folder_packing.hpp"
#include "liga/core/resources.hpp"

namespace liga::admission {

Upload Upload::of(const games::HouseBot& bot) { return {fs::path(bot.file).filename(), bot.source()}; }

Upload Upload::named(const std::string& bot, const games::Game& game) {
  if (bot.starts_with(games::kHouse)) return of(game.house_bot(bot));

  const Descriptor file(::open(bot.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) {
    const int cause = errno;
    if (cause == EMFILE || cause == ENFILE || cause == ENOMEM) throw_host_error("read " + bot, cause);
    const bool house = std::ranges::find(game.house_bots, bot, &games::HouseBot::name) != game.house_bots.end();
    throw UsageError(fmt::format("cannot read {}: {}{}", bot, std::generic_category().message(cause),
                                 house ? "; did you mean 'house:" + bot + "'?" : ""));
  }
  if (S_ISDIR(status.st_mode)) {
    const std::optional<Content> packed = pack_folder(bot, kLargestUpload);
    return {fs::weakly_canonical(bot).filename().string() + ".tar", packed.value_or(Content()), !packed};
  }

  const std::string name = fs::path(bot).filename();
  ContentWriter content;
  // A pipe or a device has no size to go by.
  for (std::array<char, 64 * kKiB> chunk; std::max<std::uint64_t>(status.st_size, content.size()) <= kLargestUpload;) {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(file.get(), chunk.data(), chunk.size()));
    if (size < 0) throw_host_error("read " + bot, errno);
    if (size == 0) return {name, std::move(content).finish()};
    content.append(std::string_view(chunk.data(), size));
  }
  return {name, {}, true};
}

}  // namespace liga::admission
