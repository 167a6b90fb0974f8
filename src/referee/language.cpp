#include "liga/referee/language.hpp"

#include <glob.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/configuration.hpp"
#include "liga/core/error.hpp"

namespace liga::referee {
namespace {

using nlohmann::json;
using Words = Language::Words;

std::vector<fs::path> matching(const Words& patterns) {
  std::vector<fs::path> paths;
  for (const std::string& pattern : patterns) {
    glob_t found{};
    if (::glob(pattern.c_str(), 0, nullptr, &found) == 0)
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
  }
  return paths;
}

Language::Build build_from(const json& entry, const std::string& place) {
  expect_keys(entry, {"command", "attempts", "profile", "keeps_sources"}, place + ", build");
  Language::Build build{
      entry.value("command", Words()), {}, entry.value("profile", "compiler"), entry.value("keeps_sources", false)};
  for (const json& attempt : entry.value("attempts", json::array())) {
    expect_keys(attempt, {"flags", "when"}, place + ", attempts");
    build.attempts.push_back({attempt.value("flags", Words()), attempt.value("when", Words())});
  }
  if (build.attempts.empty()) build.attempts.emplace_back();
  return build;
}

Language language_from(const std::string& name, const json& entry, const std::string& place) {
  expect_keys(entry, {"title",         "extensions",         "headers",       "signs",
                      "syntax",        "superset_of",        "tools",         "package",
                      "build",         "debug_build",        "content",       "run",
                      "profile",       "profile_with_files", "environment",   "show",
                      "allowance_ms",  "extra_memory_mib",   "extra_threads", "reserve_mib",
                      "out_of_memory", "also_runs"},
              place);
  const Words tools = entry.value("tools", Words());
  const auto amount = [&](const char* key) {
    const auto value = entry.value(key, std::int64_t{0});
    if (value < 0 || value > 1'000'000) throw UsageError(Message{"language.amount", {{"place", place}, {"key", key}}});
    return value;
  };
  Language language{.name = name,
                    .title = entry.value("title", name),
                    .extensions = entry.value("extensions", Words()),
                    .headers = entry.value("headers", Words()),
                    .signs = entry.value("signs", Words()),
                    .syntax = entry.value("syntax", "c"),
                    .superset_of = entry.value("superset_of", ""),
                    .tools = {tools.begin(), tools.end()},
                    .package = entry.value("package", ""),
                    .build = build_from(entry.value("build", json{{"keeps_sources", true}}), place),
                    .debug_build = entry.value("debug_build", Words()),
                    .content = entry.value("content", std::map<std::string, Words>()),
                    .run = entry.at("run").get<Words>(),
                    .also_runs = entry.value("also_runs", std::map<std::string, Words>()),
                    .profile = entry.at("profile").get<std::string>(),
                    .environment = entry.value("environment", Words()),
                    .shown = matching(entry.value("show", Words())),
                    .allowance = std::chrono::milliseconds(amount("allowance_ms")),
                    .extra_memory_mib = amount("extra_memory_mib"),
                    .extra_threads = amount("extra_threads"),
                    .reserve_mib = amount("reserve_mib"),
                    .out_of_memory = entry.value("out_of_memory", Words())};
  language.profile_with_files = entry.value("profile_with_files", language.profile);
  if (language.run.empty()) throw UsageError(Message{"language.no_command", {{"place", place}}});
  return language;
}

std::vector<Language> read_languages() {
  std::vector<Language> all;
  const json file = read_configuration("languages.jsonc");
  for (const auto& item : file.items()) {
    const std::string place = "languages.jsonc, " + item.key();
    try {
      all.push_back(language_from(item.key(), item.value(), place));
    } catch (const json::exception& error) {
      throw UsageError(
          Message{"configuration.not_json", {{"place", place}, {"cause", std::string(json_error_text(error))}}});
    }
  }
  return all;
}

}  // namespace

fs::path Language::missing_tool() const {
  const auto missing =
      std::ranges::find_if(tools, [](const fs::path& tool) { return ::access(tool.c_str(), X_OK) != 0; });
  return missing == tools.end() ? fs::path() : *missing;
}

Message Language::remedy() const {
  return {package.empty() ? "language.install" : "language.install_package",
          {{"tool", missing_tool().string()}, {"package", package}}};
}

const std::vector<Language>& languages() {
  static const std::vector<Language> all = read_languages();
  return all;
}

const Language& language_named(std::string_view name) {
  const auto found = std::ranges::find(languages(), name, &Language::name);
  if (found == languages().end()) throw HostError(Message{"language.unknown", {{"name", std::string(name)}}});
  return *found;
}

}  // namespace liga::referee
