#include "building/game_additions.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/configuration.hpp"
#include "liga/core/text.hpp"
#include "liga/model/json.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

bool applies_to(const games::BuildAddition& addition, const Sources& sources) {
  const auto calls_for_it = [&](const SourceFile& file) {
    return addition.when.empty() ||
           std::ranges::any_of(addition.when, [&](const std::string& text) { return contains(file.content, text); });
  };
  const auto is_own_copy = [&](const SourceFile& file) {
    return fs::path(file.path).filename() == addition.unless_file;
  };
  return std::ranges::count(addition.languages, sources.language->name) != 0 &&
         std::ranges::any_of(sources.code, calls_for_it) && std::ranges::none_of(sources.code, is_own_copy);
}

File copy_of_library(const games::BuildAddition::Library& library) {
  const std::vector<fs::path> found = paths_matching({library.pattern});
  if (!found.empty() && (library.header.empty() || !paths_matching({library.header}).empty()))
    return {library.folder + found.back().filename().native(), read_file(found.back())};
  Refused refused(Message{"build.needs_package", {{"package", library.package}}});
  refused.is_the_hosts_doing = true;
  throw std::move(refused);
}

}  // namespace

void apply_additions(const std::vector<games::BuildAddition>& additions, Sources& sources) {
  std::vector<std::string> flags;
  for (const games::BuildAddition& addition : additions) {
    if (!applies_to(addition, sources)) continue;
    std::ranges::copy(addition.flags, std::back_inserter(flags));
    std::ranges::copy(addition.dropped_flags, std::back_inserter(sources.dropped_flags));
    std::ranges::copy(addition.headers, std::back_inserter(sources.unused));
    if (!addition.library.pattern.empty()) sources.added.push_back(copy_of_library(addition.library));
    if (const File& launcher = addition.launcher; !launcher.path.empty()) {
      const std::string entry = dump_ascii(std::exchange(sources.entry, launcher.path));
      sources.added.push_back({launcher.path, replace_all(launcher.content.read(), R"("{entry}")", entry)});
    }
  }
  sources.flags.insert(sources.flags.begin(), flags.begin(), flags.end());
}

}  // namespace liga::admission
