#include "liga/admission/upload.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "archive.hpp"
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
    std::string packed = pack(bot, kLargestUpload);
    const bool too_large = packed.size() > kLargestUpload;
    return {fs::weakly_canonical(bot).filename().string() + ".tar", too_large ? "" : std::move(packed), too_large};
  }

  Upload upload{fs::path(bot).filename(), {}, static_cast<std::uint64_t>(status.st_size) > kLargestUpload};
  if (!upload.too_large) upload.content.reserve(status.st_size);
  // A pipe or a device has no size to go by.
  for (std::array<char, 64 * kKiB> chunk; !upload.too_large;) {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(file.get(), chunk.data(), chunk.size()));
    if (size < 0) throw_host_error("read " + bot, errno);
    if (size == 0) return upload;
    upload.content.append(chunk.data(), size);
    upload.too_large = upload.content.size() > kLargestUpload;
  }
  upload.content = {};
  return upload;
}

}  // namespace liga::admission
