#include "liga/games/judged/definition.hpp"

#include <algorithm>

#include "liga/core/decoding.hpp"

namespace liga::games::judged {

const File* GameDefinition::file(std::string_view path) const {
  const auto found = std::ranges::find(folder.files, path, &File::path);
  return found == folder.files.end() ? nullptr : &*found;
}

std::vector<File> GameDefinition::files_at(const std::string& path) const {
  if (const File* only = file(path)) return {{path.substr(path.rfind('/') + 1), only->content}};
  std::vector<File> below;
  for (const File& each : folder.files) {
    if (each.path.starts_with(path + '/')) below.push_back({each.path.substr(path.size() + 1), each.content});
  }
  return below;
}

std::string GameDefinition::text_of(const std::string& path) const {
  const File* found = file(path);
  LIGA_ASSERT(found != nullptr);
  if (found->content.size() > kLargestText)
    throw UsageError(at_place(verbatim(path), {"manifest.size", {{"most", std::int64_t{kLargestText / kKiB}}}}));
  return decode_file(found->content.read(), path);
}

std::vector<Starter> GameDefinition::starters(Locale locale) const {
  std::vector<Starter> all;
  for (const TranslatedText& path : manifest.starters) all.push_back({path.in(locale), text_of(path.in(locale))});
  return all;
}

}  // namespace liga::games::judged
