#include "building/precompiled_header.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <thread>

#include "building/build_cache.hpp"
#include "building/tool_job.hpp"
#include "liga/admission/reading/tokens.hpp"
#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/sandbox/tool_run.hpp"

namespace liga::admission {
namespace {

constexpr std::chrono::milliseconds kBetweenLockTries{20};

// A compiler uses a precompiled header only in place of a file's first line of code.
bool begins_by_including(const SourceFile& file, const std::string& header) {
  std::string start;
  for (const Token& token : tokens_of(std::string_view(file.content).substr(0, 8 * kKiB), "c")) {
    if ((start += token.text).size() > header.size() + sizeof "#include<>") break;
  }
  return start.starts_with("#include<" + header + '>');
}

// The folder also has a header that leads on to the real one, for a build whose flags rule the precompiled one out.
bool precompile(sandbox::Sandbox& sandbox, const referee::Language& language, const std::string& header,
                const fs::path& folder) {
  const TemporaryFolder draft(folder.parent_path());
  sandbox::Job job = job_for_tools(language, language.build.profile, draft.path() / "sources");
  job.command = language.build.precompile;
  referee::write_for_sandbox(job.files, {{"header.h", "#include <" + header + ">\n"}});
  const sandbox::ToolResult result = sandbox::run_tool(sandbox, job, {});
  if (!result.succeeded()) return false;
  const fs::path made = fmt::format("/proc/self/fd/{}/header.gch", result.tree->scratch().get());
  referee::write_for_sandbox(draft.path() / "new",
                             {{header, "#pragma GCC system_header\n#include_next <" + header + ">\n"},
                              {header + ".gch", Content::of_file(made, fs::file_size(made))}});
  fs::rename(draft.path() / "new", folder);
  return true;
}

}  // namespace

std::optional<fs::path> precompiled_header_for(sandbox::Sandbox& sandbox, const fs::path& place,
                                               const Sources& sources) {
  const referee::Language& language = *sources.language;
  const auto header = std::ranges::find_if(language.build.precompiled, [&](const std::string& each) {
    return std::ranges::any_of(sources.code, [&](const SourceFile& file) { return begins_by_including(file, each); });
  });
  if (header == language.build.precompiled.end() || language.build.precompile.empty()) return std::nullopt;
  std::string key = *header + join(language.build.precompile, " ");
  for (const fs::path& tool : language.tools) key += tool_identity(tool);
  const fs::path folder = place / (Digest::of(key).hex() + ".header");
  try {
    // Builds that start together wait for one of them to make the header.
    const Descriptor lock = open_file(folder.native() + ".lock", O_WRONLY | O_CREAT);
    while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw_if_interrupted();
      std::this_thread::sleep_for(kBetweenLockTries);
    }
    if (!fs::exists(folder) && !precompile(sandbox, language, *header, folder)) return std::nullopt;
    referee::mark_used(folder);
    return folder;
  } catch (const std::runtime_error& error) {
    log::debug(std::string("a header could not be precompiled: ") + error.what());
    return std::nullopt;
  }
}

}  // namespace liga::admission
