#include "building/refuse_build.hpp"

#include <algorithm>

#include "liga/admission/reading/upload.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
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
  if (result.ending->cause == sandbox::Ending::Cause::memory || says("virtual memory exhausted") ||
      says(": out of memory allocating")) {
    throw Refused(Message{"build.memory", {{"limit", std::int64_t{kBuildMemory / kMiB / 1024}}}});
  }
  if (says("No space left on device")) refuse_build_too_large();
}

void refuse_compile_errors(const std::string& diagnostics, const Sources& sources) {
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
  if (contains(diagnostics, ": No such file or directory")) reasons.push_back(explain_missing_header(sources));
  throw Refused(std::move(reasons));
}

}  // namespace liga::admission
