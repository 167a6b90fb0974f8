#include "liga/admission/toolchains.hpp"

#include <algorithm>

#include "building/build_cache.hpp"
#include "building/tool_job.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/sandbox/tool_run.hpp"

namespace liga::admission {
namespace {

constexpr std::chrono::seconds kLongestInquiry{10};
constexpr std::chrono::days kVersionsKeptFor{7};

// Returns what a command printed, now or within `freshness`.
std::string output_of(const referee::Language& language, const std::vector<std::string>& command,
                      sandbox::Protection protection, std::chrono::seconds freshness) {
  if (command.empty() || !language.missing_tool().empty()) return "";
  std::string key = join(command, " ");
  for (const fs::path& tool : language.tools) key += tool_identity(tool);
  try {
    const fs::path saved = cache_folder() / "builds" / (Digest::of(key).hex() + ".output");
    std::error_code missing;
    if (const auto written = fs::last_write_time(saved, missing);
        !missing && fs::file_time_type::clock::now() - written < freshness)
      return read_file(saved);
    make_folders(saved.parent_path());
    const TemporaryFolder folder(saved.parent_path());
    sandbox::Job job = job_for_tools(language, language.build.profile.empty() ? "compiler" : language.build.profile,
                                     folder.path() / "files");
    job.command = command;
    referee::write_for_sandbox(job.files, {});
    sandbox::Sandbox sandbox(protection);
    const sandbox::ToolResult result = sandbox::run_tool(sandbox, job, {.time = kLongestInquiry});
    std::string text = result.succeeded() ? result.text : "";
    replace_file(saved, text);
    return text;
  } catch (const Error& error) {
    log::debug("cannot ask the tools of " + language.title + ": " + error.what());
    return "";
  }
}

}  // namespace

std::string version_of(const referee::Language& language, sandbox::Protection protection) {
  const std::string text = output_of(language, language.version, protection, kVersionsKeptFor);
  for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != std::string::npos;) {
    std::string number = text.substr(at, text.find_first_not_of("0123456789.", at) - at);
    if (contains(number, ".")) return number;
    at += number.size();
  }
  return "";
}

std::vector<std::string> libraries_of(const referee::Language& language, sandbox::Protection protection,
                                      std::chrono::seconds freshness) {
  std::vector<std::string> libraries;
  const std::string text = output_of(language, language.libraries, protection, freshness);
  for (const std::string_view line : split(text, '\n')) {
    if (!trim(line).empty()) libraries.push_back(excerpt(trim(line)));
  }
  std::ranges::sort(libraries, {}, ascii_lower);
  libraries.erase(std::unique(libraries.begin(), libraries.end()), libraries.end());
  return libraries;
}

}  // namespace liga::admission
