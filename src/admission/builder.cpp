#include "liga/admission/builder.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "bot_mode.hpp"
#include "building/compiler.hpp"
#include "building/game_additions.hpp"
#include "building/package.hpp"
#include "building/source_build.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/slots.hpp"
#include "liga/referee/user_command.hpp"
#include "project_report.hpp"
#include "reading/read_sources.hpp"
#include "reading/refused.hpp"
#include "reading/source_scan.hpp"
#include "refuse_after_trial.hpp"

namespace liga::admission {
namespace {

using referee::Language;

std::optional<Digest> likeness_if_readable(sandbox::Sandbox& sandbox, const Upload& upload) {
  try {
    return likeness_of(read_sources(sandbox, upload));
  } catch (const Refused&) {
    return std::nullopt;
  }
}

sandbox::Job sanitized_job(const fs::path& files, const Sources& sources, const Limits& limits) {
  // The sanitizers map an eighth of the address space, and keep several bytes for each one that the bot uses.
  // With no limit on the stack, the kernel may put the libraries where the sanitizers' map must go.
  const sandbox::ResourceLimits resources{(4 * limits.memory_mib + 256) * kMiB, std::uint64_t{1} << 46,
                                          static_cast<std::uint64_t>(limits.threads), limits.scratch_mib * kMiB,
                                          limits.memory_mib * kMiB};
  sandbox::Job job{
      .profile = "machine",
      .command = {"{files}/bot"},
      .environment = {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
                      "UBSAN_OPTIONS=print_stacktrace=1"},
      .files = files,
      .resources = resources};
  for (const File& file : sources.other) {
    if (!contains(file.path, "/") && job.linked.size() < 256) job.linked.push_back(file.path);
  }
  return job;
}

}  // namespace

Builder::Builder(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game)
    : programs_(programs), game_(game), sandbox_(protection) {}

BuildResult Builder::build(const Upload& upload, const Settings& settings) {
  if (game_.tcp && (sandbox_.protection() == sandbox::Protection::off || !upload.command.empty()))
    return {.refusal = {{"build.needs_sandbox"}}};
  const bool is_command = !upload.command.empty();
  BuildResult built = is_command
                          ? BuildResult{.program = referee::register_command(upload.command), .language = "command"}
                      : game_.packaging ? build_package(upload, *game_.packaging)
                                        : build_from_sources(upload);
  if (!built.program) return built;
  Digest program = *built.program;
  if (game_.restarts) {
    if (!is_command) {
      program = with_mode(programs_, sandbox_.protection(), game_, settings, program);
    } else if (const auto mode = find_mode(programs_, sandbox_.protection(), game_, settings, program)) {
      program = referee::register_command(upload.command, *mode);
    }
    std::ranges::copy(describe(programs_.launch(program, {}).mode), std::back_inserter(built.contents));
  }
  built.program = referee::with_parameters(program, upload.parameters);
  return built;
}

// An upload with no build script is built like any other. If that fails, it is tried as an old compiler would have.
BuildResult Builder::build_package(const Upload& upload, const games::Packaging& packaging) {
  BuildResult built;
  try {
    std::optional<Package> package = find_package(sandbox_, upload, packaging.executable);
    if (!package) {
      built = build_from_sources(upload);
      std::erase_if(built.content_findings, [](const Message& remark) { return remark.code != "content.assembly"; });
      if (built.program || built.refusal.front().code != "build.failed") return built;
      package = package_around(read_sources(sandbox_, upload), packaging.executable);
      if (!package) return built;
    }
    const BuildRecord record = cached_build(programs_, package_key(*package, packaging), [&](const fs::path& folder) {
      const MadePackage made = make_package(sandbox_, folder, *package, packaging);
      return BuildRecord{.program = programs_.put(made.program), .diagnostics = made.errors, .start = made.start};
    });
    built = {.program = record.program,
             .language = referee::language_named("package").title,
             .likeness = likeness_if_readable(sandbox_, upload),
             .contents = {{"project.start", {{"start", record.start}}}}};
    if (!record.diagnostics.empty())
      built.warnings.push_back(
          {"build.used_ready", {{"name", packaging.executable}, {"diagnostics", record.diagnostics}}});
  } catch (Refused& refused) {
    if (built.refusal.empty() || refused.reasons.front().code == "build.python2")
      built.refusal = std::move(refused.reasons);
  }
  return built;
}

BuildResult Builder::build_from_sources(const Upload& upload) {
  BuildResult built;
  try {
    Sources sources = read_sources(sandbox_, upload);
    const Language& language = *sources.language;
    built.language = language.title;
    built.content_findings = scan_content(sources);
    built.likeness = likeness_of(sources);
    for (const std::string& unit : sources.units) built.source_names.push_back(fs::path(unit).filename());
    const bool with_data = keeps_data(sources, built.content_findings);
    built.contents = report_on_project(sources, "", with_data);
    apply_additions(game_.build_additions, sources);
    const BuildRecord record = build_sources(programs_, sandbox_, sources, built.content_findings, game_);
    built.program = record.program;
    built.contents = report_on_project(sources, record.start, with_data);
    if (has_project_file(sources) && record.start.empty()) {
      built.warnings.push_back({record.project_errors.empty() ? "project.no_tool" : "project.tool_failed",
                                {{"tool", language.project.file}, {"diagnostics", record.project_errors}}});
    }
    const auto is_misnamed = [](const File& file) {
      return file.path == "bot.json" && contains(file.content.read(kKiB), R"("entry")");
    };
    if (std::ranges::any_of(sources.other, is_misnamed)) built.warnings.push_back({"project.misnamed"});
    if (!record.diagnostics.empty())
      built.warnings.push_back({"build.warnings", {{"diagnostics", record.diagnostics}}});
  } catch (Refused& refused) {
    built.refusal = std::move(refused.reasons);
    built.is_the_hosts_doing = refused.is_the_hosts_doing;
  }
  return built;
}

std::vector<Message> Builder::explain_crash(const Upload& upload, const std::string& input, const Limits& limits,
                                            std::int64_t seed) {
  // The sanitized build can be fed only through standard input, and only once.
  if (game_.tcp || game_.restarts || !upload.command.empty()) return {};
  try {
    Sources sources = read_sources(sandbox_, upload);
    apply_additions(game_.build_additions, sources);
    const Language& language = *sources.language;
    if (language.debug_build.empty() || sources.code.empty()) return {};
    const BuildRecord record = build_sources(programs_, sandbox_, sources, scan_content(sources), game_);
    const TemporaryFolder folder(programs_.root() / "builds");
    Compiled compiled =
        compile(sandbox_, folder.path(), sources, {language.debug_build, {{record.flags}}, language.build.profile});
    if (!compiled.has_succeeded) return {{"crash.no_debug_build"}};
    referee::write_for_sandbox(folder.path() / "files",
                               program_from(sources, std::move(compiled.files), "", true).files);
    const sandbox::ToolRun tool_run{.input = input, .runs = sandbox::ToolRun::Runs::a_bot};
    sandbox::Job job = sanitized_job(folder.path() / "files", sources, limits);
    job.seed = static_cast<std::uint32_t>(seed);
    referee::give_parameters(job, upload.parameters);
    return read_crash_report(run_tool(sandbox_, job, tool_run).text, sources);
  } catch (const Refused&) {
    return {{"crash.no_debug_build"}};
  }
}

std::vector<BuildResult> build_all(const referee::ProgramCache& programs, sandbox::Protection protection,
                                   const games::Game& game, const std::vector<Upload>& uploads,
                                   const Settings& settings) {
  std::vector<BuildResult> built(uploads.size());
  const auto first_like = [&](std::size_t index) {
    const auto same = [&](const Upload& other) {
      return other.filename == uploads[index].filename && other.content == uploads[index].content &&
             other.parameters == uploads[index].parameters;
    };
    return static_cast<std::size_t>(std::ranges::find_if(uploads, same) - uploads.begin());
  };
  std::atomic<std::size_t> next{0};
  const auto work = [&] {
    Builder builder(programs, protection, game);
    for (std::size_t i = 0; (i = next++) < uploads.size();) {
      if (first_like(i) == i) built[i] = builder.build(uploads[i], settings);
    }
  };
  // If no thread can be started, std::async defers its work, and this thread will have done it all by then.
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min(referee::usable_cores(), uploads.size()); ++i)
    others.push_back(std::async(work));
  work();
  for (std::future<void>& other : others) other.get();
  for (std::size_t i = 0; i < uploads.size(); ++i) {
    if (first_like(i) != i) built[i] = built[first_like(i)];
  }
  return built;
}

std::optional<Digest> likeness_of(const Upload& upload) {
  sandbox::Sandbox sandbox(sandbox::Protection::on);
  return likeness_if_readable(sandbox, upload);
}

}  // namespace liga::admission
