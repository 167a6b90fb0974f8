#include "liga/admission/builder.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "building/compiler.hpp"
#include "building/package.hpp"
#include "building/refuse_build.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/slots.hpp"
#include "reading/read_sources.hpp"
#include "reading/refused.hpp"
#include "reading/source_fixups.hpp"
#include "reading/source_scan.hpp"
#include "refuse_after_trial.hpp"

namespace liga::admission {
namespace {

using referee::Language;

// Holds what the cache keeps about a successful build.
struct BuildRecord {
  Digest program;
  std::string diagnostics;
  std::vector<std::string> flags;

  [[nodiscard]] std::string pack() const {
    std::string out;
    put_text(out, program.hex());
    put_text(out, diagnostics);
    for (const std::string& flag : flags) put_text(out, flag);
    return out;
  }

  static std::optional<BuildRecord> read(const fs::path& path) {
    const std::string packed = try_read_file(path).value_or("");
    try {
      ByteReader reader(packed);
      BuildRecord record{{from_hex(reader.text()).value_or(Bytes32())}, std::string(reader.text())};
      while (!reader.done()) record.flags.emplace_back(reader.text());
      return record;
    } catch (const Damaged&) {
      return std::nullopt;
    }
  }
};

// A build made with the sandbox off may have read the host's files, so it is never used with it on.
Digest build_key(const Sources& sources, const std::string& profile, sandbox::Protection protection) {
  const Language& language = *sources.language;
  std::string key;
  put_number(key, static_cast<std::uint64_t>(protection));
  const auto put_words = [&](const std::vector<std::string>& words) {
    put_number(key, words.size());
    for (const std::string& word : words) put_text(key, word);
  };
  put_words({language.name, profile, sources.entry, language.build.profile});
  put_words(language.build.command);
  put_words(language.environment);
  for (const Language::BuildAttempt& attempt : language.build.attempts) put_words(attempt.flags);
  for (const auto& renamed : sources.original_names) put_text(key, renamed.second);
  for (const fs::path& tool : language.tools) put_text(key, tool_identity(tool));
  for (const auto& files : {sources.code_files(), sources.other, fixup_headers()}) {
    for (const File& file : files) put_words({file.path, file.content.digest().hex()});
  }
  return Digest::of(key);
}

// Data files are packed with a program only if the program could open them.
Program program_from(const Sources& sources, std::vector<File> files, const std::string& profile, bool with_data) {
  const auto add = [&](const std::vector<File>& more) {
    for (const File& file : more) {
      const auto clashes = [&](const File& own) {
        return (file.path + '/').starts_with(own.path + '/') || own.path.starts_with(file.path + '/');
      };
      if (std::ranges::none_of(files, clashes)) files.push_back(file);
    }
  };
  const bool keeps_sources = sources.language->build.keeps_sources;
  if (keeps_sources) add(sources.code_files());
  if (keeps_sources || with_data) add(sources.other);
  std::uint64_t size = 0;
  for (const File& file : files) size += file.content.size();
  if (size > kLargestUpload) refuse_build_too_large();
  return {sources.language->name, profile, sources.entry, std::move(files)};
}

// Returns the cached build for `key`, or else calls `build` with a folder to work in and caches the result.
BuildRecord cached_build(const referee::ProgramCache& programs, const Digest& key, const auto& build) {
  const fs::path folder = programs.root() / "builds";
  const fs::path entry = folder / key.hex();
  if (auto known = BuildRecord::read(entry); known && programs.get(known->program)) {
    referee::mark_used(entry);
    return std::move(*known);
  }
  make_folders(folder);
  referee::drop_unused(folder);
  BuildRecord record = build(folder);
  replace_file(entry, record.pack());
  return record;
}

BuildRecord build_sources(const referee::ProgramCache& programs, sandbox::Sandbox& sandbox, const Sources& sources,
                          const std::vector<Message>& content, const games::Game& game) {
  const Language& language = *sources.language;
  refuse_if_tools_missing(language);
  const bool opens_files = sources.needs_files || std::ranges::count(content, kOpensFiles, &Message::code) != 0;
  const std::string& profile = game.packaging ? game.packaging->profile
                               : opens_files  ? language.profile_with_files
                                              : language.profile;
  if (language.build.command.empty()) return {programs.put(program_from(sources, {}, profile, opens_files))};

  return cached_build(programs, build_key(sources, profile, sandbox.protection()), [&](const fs::path& folder) {
    Compiled compiled = compile(sandbox, folder, sources, language.build);
    return BuildRecord{programs.put(program_from(sources, std::move(compiled.files), profile, opens_files)),
                       std::move(compiled.diagnostics), std::move(compiled.flags)};
  });
}

std::optional<Digest> likeness_if_readable(sandbox::Sandbox& sandbox, const Upload& upload) {
  try {
    return likeness_of(read_sources(sandbox, upload));
  } catch (const Refused&) {
    return std::nullopt;
  }
}

sandbox::Job sanitized_job(const fs::path& files, const Sources& sources, const Limits& limits) {
  // The sanitizers map an eighth of the address space, and keep several bytes for each one that the bot uses.
  const sandbox::ResourceLimits resources{(4 * limits.memory_mib + 256) * kMiB, std::uint64_t{1} << 46,
                                          static_cast<std::uint64_t>(limits.threads), limits.scratch_mib * kMiB};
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

Built Builder::build(const Upload& upload) {
  if (game_.tcp && sandbox_.protection() == sandbox::Protection::off) return {.refusal = {{"build.needs_sandbox"}}};
  return game_.packaging ? build_package(upload, *game_.packaging) : build_from_sources(upload);
}

// An upload with no build script is built like any other. If that fails, it is tried as an old compiler would have.
Built Builder::build_package(const Upload& upload, const games::Packaging& packaging) {
  Built built;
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
      return BuildRecord{programs_.put(made.program), made.errors};
    });
    built = {.program = record.program,
             .language = referee::language_named("package").title,
             .likeness = likeness_if_readable(sandbox_, upload)};
    if (!record.diagnostics.empty())
      built.warnings.push_back(
          {"build.used_ready", {{"name", packaging.executable}, {"diagnostics", record.diagnostics}}});
  } catch (Refused& refused) {
    if (built.refusal.empty() || refused.reasons.front().code == "build.python2")
      built.refusal = std::move(refused.reasons);
  }
  return built;
}

Built Builder::build_from_sources(const Upload& upload) {
  Built built;
  try {
    const Sources sources = read_sources(sandbox_, upload);
    built.language = sources.language->title;
    built.content_findings = scan_content(sources);
    built.likeness = likeness_of(sources);
    const BuildRecord record = build_sources(programs_, sandbox_, sources, built.content_findings, game_);
    built.program = record.program;
    if (!record.diagnostics.empty())
      built.warnings.push_back({"build.warnings", {{"diagnostics", record.diagnostics}}});
  } catch (Refused& refused) {
    built.refusal = std::move(refused.reasons);
  }
  return built;
}

std::vector<Message> Builder::explain_crash(const Upload& upload, const std::string& input, const Limits& limits) {
  // The sanitized build can be fed only through standard input.
  if (game_.tcp) return {};
  try {
    const Sources sources = read_sources(sandbox_, upload);
    const Language& language = *sources.language;
    if (language.debug_build.empty()) return {};
    const BuildRecord record = build_sources(programs_, sandbox_, sources, scan_content(sources), game_);
    const TemporaryFolder folder(programs_.root() / "builds");
    Compiled compiled =
        compile(sandbox_, folder.path(), sources, {language.debug_build, {{record.flags}}, language.build.profile});
    referee::write_for_sandbox(folder.path() / "files",
                               program_from(sources, std::move(compiled.files), "", true).files);
    const sandbox::ToolRun tool_run{.input = input, .runs = sandbox::ToolRun::Runs::a_bot};
    return read_crash_report(run_tool(sandbox_, sanitized_job(folder.path() / "files", sources, limits), tool_run).text,
                             sources);
  } catch (const Refused&) {
    return {{"crash.no_debug_build"}};
  }
}

std::vector<Built> build_all(const referee::ProgramCache& programs, sandbox::Protection protection,
                             const games::Game& game, const std::vector<Upload>& uploads) {
  std::vector<Built> built(uploads.size());
  const auto first_like = [&](std::size_t index) {
    const auto same = [&](const Upload& other) {
      return other.filename == uploads[index].filename && other.content == uploads[index].content;
    };
    return static_cast<std::size_t>(std::ranges::find_if(uploads, same) - uploads.begin());
  };
  std::atomic<std::size_t> next{0};
  const auto work = [&] {
    Builder builder(programs, protection, game);
    for (std::size_t i = 0; (i = next++) < uploads.size();) {
      if (first_like(i) == i) built[i] = builder.build(uploads[i]);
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
