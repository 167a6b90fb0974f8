#include "liga/core/configuration.hpp"

#include <glob.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include <algorithm>

#include "liga/core/decoding.hpp"
#include "liga/core/error.hpp"
#include "liga/core/files.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/spelling.hpp"

namespace liga {
namespace {

nlohmann::json parse(std::string_view text, const std::string& name) {
  try {
    auto value = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    if (!value.is_object()) throw UsageError(Message{"configuration.not_object", {{"place", name}}});
    return value;
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(
        Message{"configuration.not_json", {{"place", name}, {"cause", std::string(json_error_text(error))}}});
  }
}

// A profile decides what a sandbox lets through. A program that was copied to /tmp must not take one from whoever
// made /tmp/share, so the file's owner must be root, this user or the program's owner.
bool is_trusted(const fs::path& file, const fs::path& program) {
  struct stat own {};
  struct stat other {};
  return ::stat(file.c_str(), &own) == 0 && ::stat(program.c_str(), &other) == 0 &&
         (own.st_uid == 0 || own.st_uid == ::geteuid() || own.st_uid == other.st_uid);
}

fs::path& chosen_data_directory() {
  static fs::path path;
  return path;
}

}  // namespace

void take_configuration_from(fs::path data_directory) { chosen_data_directory() = std::move(data_directory); }

nlohmann::json read_configuration(std::string_view name) {
  const std::string built_in_name = "config/" + std::string(name);
  const std::string_view built_in = resource(built_in_name);
  nlohmann::json merged = parse(built_in, built_in_name);
  const auto overlay = [&](const fs::path& file) {
    const std::string text = decode_file(read_file(file), file);
    if (text != built_in) merged.merge_patch(parse(text, file));
  };

  std::error_code ignored;
  const fs::path program = fs::read_symlink("/proc/self/exe", ignored);
  for (const fs::path& prefix : {program.parent_path(), program.parent_path().parent_path()}) {
    if (const fs::path file = prefix / "share/liga" / name; is_trusted(file, program)) overlay(file);
  }
  for (const fs::path& folder : {configuration_folder(), chosen_data_directory()}) {
    if (!folder.empty() && fs::exists(folder / name, ignored)) overlay(folder / name);
  }
  return merged;
}

std::vector<fs::path> paths_matching(const std::vector<std::string>& patterns) {
  std::vector<fs::path> paths;
  for (const std::string& pattern : patterns) {
    glob_t found{};
    if (::glob(pattern.c_str(), 0, nullptr, &found) == 0)
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
  }
  return paths;
}

void expect_keys(const nlohmann::json& object, std::initializer_list<std::string_view> known, std::string_view place) {
  if (!object.is_object()) throw UsageError(Message{"configuration.not_object", {{"place", std::string(place)}}});
  for (const auto& item : object.items()) {
    if (std::ranges::find(known, item.key()) == known.end()) {
      throw UsageError(at_place(verbatim(place), no_such("key", item.key(), {known.begin(), known.end()})));
    }
  }
}

}  // namespace liga
