#include "reading/project_file.hpp"

#include <fnmatch.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/configuration.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/model/json.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

constexpr std::uint64_t kLargestProjectFile = 16 * kKiB;
constexpr std::uint64_t kMostOfABuildFile = 256 * kKiB;

std::string path_below(const fs::path& folder, const std::string& written) {
  return ((folder / replace_all(written, "\\", "/")).lexically_normal() / "").parent_path();
}

// A string has a word between each two spaces.
std::vector<std::string> words_at(const nlohmann::json& object, const char* key) {
  const nlohmann::json value = object.value(key, nlohmann::json::array());
  if (!value.is_string()) return value;
  std::vector<std::string> words;
  for (const std::string_view word : split(value.get_ref<const std::string&>(), ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

const referee::Language* language_called(const std::string& name) {
  std::vector<std::string> names;
  for (const referee::Language& language : referee::languages()) {
    if (language.extensions.empty()) continue;
    if (language.name == ascii_lower(name) || ascii_lower(language.title) == ascii_lower(name)) return &language;
    names.push_back(language.name);
  }
  throw UsageError(at_place(verbatim(kProjectFile), no_such("language", name, names)));
}

ProjectFile read_project_file(const File& file, const std::vector<File>& others) {
  const std::string name(kProjectFile);
  if (file.content.size() > kLargestProjectFile)
    throw UsageError(at_place(verbatim(name), {"manifest.size", {{"most", std::int64_t{kLargestProjectFile / kKiB}}}}));
  const nlohmann::json said = parse_json_with_comments(decode_file(file.content.read(), name), name);
  expect_keys(said, {"entry", "language", "flags", "leave_out"}, name);
  const fs::path folder = fs::path(file.path).parent_path();
  ProjectFile project{.flags = words_at(said, "flags")};
  if (said.contains("language")) project.language = language_called(said.at("language"));
  for (const std::string& pattern : words_at(said, "leave_out"))
    project.leave_out.push_back(path_below(folder, pattern));
  if (!said.contains("entry")) return project;
  project.entry = path_below(folder, said.at("entry"));
  if (std::ranges::count(others, project.entry, &File::path) != 0) return project;
  std::vector<std::string> paths;
  std::ranges::transform(others, std::back_inserter(paths), &File::path);
  throw UsageError(at_place(verbatim(name), no_such("file", project.entry, paths)));
}

}  // namespace

ProjectFile take_project_file(std::vector<File>& files) {
  const auto distance = [](const File& file) {
    return std::pair(fs::path(file.path).filename() != kProjectFile, std::ranges::count(file.path, '/'));
  };
  const auto nearest = std::ranges::min_element(files, {}, distance);
  if (nearest == files.end() || distance(*nearest).first) return {};
  const File file = std::move(*nearest);
  files.erase(nearest);
  try {
    return read_project_file(file, files);
  } catch (const nlohmann::json::exception&) {
    throw Refused(Message{"project.form"});
  } catch (const HostError&) {
    throw;
  } catch (const Error& error) {
    throw Refused(Message{"project.mistake", {{"cause", error.message()}}});
  }
}

std::string start_declared_in(const std::vector<File>& files, const std::vector<std::string>& paths) {
  constexpr std::string_view kMainClass = "ainClass>";
  std::string ending;
  for (const File& file : files) {
    if (file.path != "pom.xml" && file.path != "package.json") continue;
    const std::string text = file.content.read(kMostOfABuildFile);
    if (const std::size_t at = text.find(kMainClass); at != std::string::npos) {
      const std::string_view rest = std::string_view(text).substr(at + kMainClass.size());
      ending = replace_all(trim(rest.substr(0, rest.find('<'))), ".", "/") + ".java";
    } else if (const auto said = nlohmann::json::parse(text, nullptr, false);
               said.contains("main") && said["main"].is_string()) {
      ending = path_below("", said["main"]);
    }
  }
  const auto found =
      std::ranges::find_if(paths, [&](const std::string& path) { return ('/' + path).ends_with('/' + ending); });
  return found == paths.end() ? "" : *found;
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& path) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
  });
}

}  // namespace liga::admission
