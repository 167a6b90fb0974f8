#include "building/refuse_build.hpp"

#include <algorithm>

#include "liga/admission/reading/upload.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/failure_text.hpp"
#include "reading/recognition.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

// Windows writes a zip's names in one code page and a source's text in another, and says which in neither.
Message explain_missing_header(const Sources& sources) {
  for (const SourceFile& file : sources.code) {
    const std::string name = fs::path(file.path).filename();
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 128; });
    if (!is_ascii && role_of(file.path, *sources.language) == FileRole::header)
      return {"build.header_name", {{"file", to_utf8(name)}}};
  }
  return {"build.missing_header"};
}

}  // namespace

void refuse_if_tools_missing(const referee::Language& language) {
  if (!language.missing_tool().empty())
    throw Refused(Message{"build.no_toolchain", {{"language", language.title}, {"remedy", language.remedy()}}});
}

void refuse_build_too_large() {
  throw Refused(Message{"build.too_large", {{"limit", std::int64_t{kLargestUpload / kMiB}}}});
}

void refuse_if_over_a_limit(const sandbox::ToolResult& result, std::chrono::seconds time) {
  if (!result.ending) throw Refused(Message{"build.time", {{"limit", time.count()}}});
  const auto says = [&](std::string_view words) { return contains(result.text, words); };
  if (result.ending->cause == sandbox::StopCause::Cause::memory || says("virtual memory exhausted") ||
      says(": out of memory allocating")) {
    throw Refused(Message{"build.memory", {{"limit", std::int64_t{kBuildMemory / kMiB / 1024}}}});
  }
  if (says("No space left on device")) refuse_build_too_large();
}

void refuse_if_flags_unusable(const Sources& sources) {
  const referee::Language& language = *sources.language;
  if (!sources.flags.empty() && (sources.code.empty() || std::ranges::count(language.build.command, "{flags}") == 0))
    throw Refused(Message{"project.no_flags", {{"language", language.title}}});
}

bool mentions_a_source(std::string_view text, const Sources& sources) {
  std::vector<std::string> names;
  for (const SourceFile& file : sources.code) names.push_back(fs::path(sources.original_name_of(file.path)).filename());
  return points_at_a_line(text, names);
}

void refuse_if_stopped_by_a_call(const sandbox::ToolResult& result, const std::string& profile, const Sources& sources,
                                 const std::string& diagnostics) {
  if (!result.ending) return;
  const bool is_forbidden = result.ending->cause == sandbox::StopCause::Cause::forbidden;
  const std::string calls = is_forbidden ? result.ending->call : join(result.ending->unlisted_calls, ", ");
  if (!is_forbidden &&
      (calls.empty() || (!reports_missing_call(diagnostics) && mentions_a_source(diagnostics, sources))))
    return;
  Refused refused(
      Message{"calls.stopped_build", {{"language", sources.language->title}, {"calls", calls}, {"profile", profile}}});
  if (!diagnostics.empty()) refused.reasons.push_back({"calls.output", {{"diagnostics", diagnostics}}});
  refused.is_the_hosts_doing = true;
  throw std::move(refused);
}

void refuse_compile_errors(const std::string& diagnostics, const Sources& sources, const std::string& project_errors) {
  std::vector<Message> reasons = {
      {"build.failed", {{"language", sources.language->title}, {"diagnostics", diagnostics}}}};
  if (contains(diagnostics, "undefined reference to `main'")) reasons = {{"start.no_main"}};
  const bool unknown_name = contains(diagnostics, "declared") || contains(diagnostics, "undefined reference") ||
                            contains(diagnostics, "unknown type") || contains(diagnostics, "does not name a type");
  for (const char* header : {"windows.h", "conio.h"}) {
    const auto includes = [&](const SourceFile& file) { return contains(file.content, header); };
    if (unknown_name && std::ranges::any_of(sources.code, includes))
      reasons.push_back({"build.windows_header", {{"header", header}}});
  }
  if (sources.language->syntax == "c" && contains(diagnostics, ": No such file or directory"))
    reasons.push_back(explain_missing_header(sources));
  if (const auto& note = sources.language->note) reasons.push_back(*note);
  if (!project_errors.empty())
    reasons.push_back(
        {"project.tool_failed", {{"tool", sources.language->project.file}, {"diagnostics", project_errors}}});
  throw Refused(std::move(reasons));
}

}  // namespace liga::admission
