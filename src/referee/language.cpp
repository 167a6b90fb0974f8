#include "liga/referee/language.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/configuration.hpp"
#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::referee {
namespace {

using nlohmann::json;
using Words = Language::Words;

Language::Build build_from(const json& entry, const std::string& place) {
  expect_keys(entry, {"command", "attempts", "profile", "keeps_sources", "precompiled", "precompile"},
              place + ", build");
  Language::Build build{entry.value("command", Words()),     {},
                        entry.value("profile", "compiler"),  entry.value("keeps_sources", false),
                        entry.value("precompiled", Words()), entry.value("precompile", Words())};
  for (const json& attempt : entry.value("attempts", json::array())) {
    expect_keys(attempt, {"flags", "when"}, place + ", attempts");
    build.attempts.push_back({attempt.value("flags", Words()), attempt.value("when", Words())});
  }
  if (build.attempts.empty()) build.attempts.emplace_back();
  return build;
}

Language::Project project_from(const json& entry, const std::string& place) {
  expect_keys(entry, {"file", "tools", "command", "profile"}, place + ", project");
  const Words tools = entry.value("tools", Words());
  return {entry.value("file", ""),
          {tools.begin(), tools.end()},
          {entry.value("command", Words()), {{}}, entry.value("profile", "compiler")}};
}

// An installation outside /usr is shown whole. So is the one that its links lead to, as those of a virtual environment
// do.
void show_installation(Language& language) {
  if (language.prefix == "/usr") return;
  language.shown.push_back(language.prefix);
  for (const fs::path& tool : language.tools) {
    std::error_code error;
    const fs::path home = fs::canonical(tool, error).parent_path().parent_path();
    if (!error && home != "/usr" && home != "/") language.shown.push_back(home);
  }
}

Language language_from(const std::string& name, const json& written, const std::string& place) {
  const fs::path prefix = (fs::path(written.is_object() ? written.value("prefix", "/usr") : "/usr") / "").parent_path();
  if (!prefix.is_absolute() || prefix == "/") throw UsageError(Message{"language.prefix", {{"place", place}}});
  const std::string quoted = json(prefix.native()).dump();
  const json entry = json::parse(replace_all(written.dump(), "{prefix}", quoted.substr(1, quoted.size() - 2)));
  expect_keys(entry, {"title",         "extensions",         "headers",       "signs",
                      "syntax",        "superset_of",        "tools",         "package",
                      "build",         "debug_build",        "content",       "run",
                      "profile",       "profile_with_files", "environment",   "show",
                      "allowance_ms",  "extra_memory_mib",   "extra_threads", "reserve_mib",
                      "out_of_memory", "also_runs",          "prefix",        "project",
                      "starts",        "reads_input",        "leave_out",     "version",
                      "libraries",     "missing_library",    "note",          "profile_with_libraries"},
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
                    .prefix = prefix,
                    .tools = {tools.begin(), tools.end()},
                    .package = entry.value("package", ""),
                    .build = build_from(entry.value("build", json{{"keeps_sources", true}}), place),
                    .project = project_from(entry.value("project", json::object()), place),
                    .debug_build = entry.value("debug_build", Words()),
                    .starts = entry.value("starts", Words()),
                    .reads_input = entry.value("reads_input", Words()),
                    .leave_out = entry.value("leave_out", Words()),
                    .version = entry.value("version", Words()),
                    .libraries = entry.value("libraries", Words()),
                    .missing_library = entry.value("missing_library", Words()),
                    .content = entry.value("content", std::map<std::string, Words>()),
                    .run = entry.at("run").get<Words>(),
                    .also_runs = entry.value("also_runs", std::map<std::string, Words>()),
                    .profile = entry.at("profile").get<std::string>(),
                    .environment = entry.value("environment", Words()),
                    .shown = paths_matching(entry.value("show", Words())),
                    .allowance = std::chrono::milliseconds(amount("allowance_ms")),
                    .extra_memory_mib = amount("extra_memory_mib"),
                    .extra_threads = amount("extra_threads"),
                    .reserve_mib = amount("reserve_mib"),
                    .out_of_memory = entry.value("out_of_memory", Words())};
  language.profile_with_files = entry.value("profile_with_files", language.profile);
  language.profile_with_libraries = entry.value("profile_with_libraries", "");
  if (const json note = entry.value("note", json()); !note.is_null())
    language.note =
        in_each_locale(note.at("en").get<std::string>(), note.value("pl", note.at("en")).get<std::string>());
  show_installation(language);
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
