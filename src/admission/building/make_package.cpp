#include <algorithm>

#include "building/build_cache.hpp"
#include "building/compiler.hpp"
#include "building/package.hpp"
#include "building/refuse_build.hpp"
#include "building/tool_job.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/program_cache.hpp"
#include "reading/file_kind.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

constexpr std::chrono::seconds kLongestMake{120};
constexpr std::string_view kTools = "config/legacy/";
constexpr const char* kPython2 = "/usr/bin/python2";
// In the sandbox the package lies in a subfolder, so that it may also write to "..".
const std::string kHome = "works/";

const referee::Language& language() { return referee::language_named("package"); }

bool has_ending(const std::string& path, std::initializer_list<std::string_view> endings) {
  return std::ranges::count(endings, ascii_lower(fs::path(path).extension().native())) != 0;
}

bool is_needed_to_play(const std::string& path) {
  return path.starts_with(kHome) && !has_ending(path, {".o", ".a", ".gch", ".d", ".dep", ".c", ".cc", ".cpp", ".h",
                                                       ".hpp", ".java", ".doc", ".docx", ".pdf"});
}

// The result ends with a slash, unless it is the top folder, which is empty.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string above(const std::string& folder) {
  return folder.empty() ? folder : folder_of(folder.substr(0, folder.size() - 1));
}

// Returns the package's own part of a larger repository, with `start` first. The part is the folder above that of
// `start`, or one more if `start` refers that far up.
std::vector<File> part_around(const std::vector<File>& files, const File& start) {
  std::string top = above(folder_of(start.path));
  if (contains(start.content.read(kLongestScript), "../..") && !is_elf(start.content)) top = above(top);
  // A makefile at the very top may still build into ../target.
  const std::string home = folder_of(start.path).empty() ? kHome + "entry/" : kHome;
  std::vector<File> part;
  for (const File& file : files) {
    if (!file.path.starts_with(top)) continue;
    File& kept = part.emplace_back(File{home + file.path.substr(top.size()), file.content});
    if (file.path == start.path) std::swap(kept, part.front());
  }
  return part;
}

// Returns the likeliest file of that name. One in a folder called target is preferred, and then the nearest to the top.
const File* find_named(const std::vector<File>& files, const std::string& name) {
  const auto distance = [&](const File& file) {
    return std::tuple(fs::path(file.path).filename() != name, fs::path(file.path).parent_path().filename() != "target",
                      std::ranges::count(file.path, '/'));
  };
  const auto best = std::ranges::min_element(files, {}, distance);
  return best == files.end() || std::get<0>(distance(*best)) ? nullptr : &*best;
}

std::vector<File> legacy_tools() {
  const auto tool = [](std::string_view name) { return std::string(resource(std::string(kTools).append(name))); };
  std::vector<File> tools = {
      {".liga/headers.h", tool("headers.h")}, {".liga/build", tool("build")}, {".liga/bin/javac", tool("javac")}};
  for (const char* name : {"gcc", "cc", "clang", "g++", "c++", "clang++", "gcc-4.6", "g++-4.6"})
    tools.push_back({std::string(".liga/bin/") + name, tool("cc")});
  return tools;
}

class PackageBuilder {
 public:
  PackageBuilder(sandbox::Sandbox& sandbox, const fs::path& place, const games::Packaging& packaging)
      : sandbox_(sandbox), work_folder_(place), packaging_(packaging) {}

  // Runs the first file as the build script. Returns nothing on failure, and keeps the first reason in `failure`.
  std::optional<Program> build(std::vector<File> files) {
    const std::string build_script = files.front().path;
    // Build products from the authors' machine would pass for up to date.
    std::erase_if(files, [&](const File& file) {
      return has_ending(file.path, {".gch", ".d", ".dep"}) ||
             (is_elf(file.content) && fs::path(file.path).filename() == packaging_.executable);
    });
    const sandbox::ToolResult result = run(files, {"/bin/bash", "{files}/.liga/build", build_script});
    refuse_if_over_a_limit(result, kLongestMake);
    std::vector<File> built = collect_files(result.tree->scratch(), is_needed_to_play);
    const File* start = find_named(built, packaging_.executable);
    // A makefile may fail after it has built the program, but a start script that was there before proves nothing.
    if (start != nullptr && (result.succeeded() || is_elf(start->content)))
      return program_of(std::string(start->path), std::move(built));

    const auto is_new = [&](const File& file) { return is_program(file) && std::ranges::count(files, file) == 0; };
    if (result.succeeded() && std::ranges::count_if(built, is_new) == 1)
      return program_of(std::string(std::ranges::find_if(built, is_new)->path), std::move(built));
    if (!failure)
      failure = {result.succeeded() ? "build.no_executable" : "build.recipe_failed",
                 {{"file", fs::path(build_script).filename()},
                  {"name", packaging_.executable},
                  {"diagnostics", errors = diagnostics_of(result)}}};
    return std::nullopt;
  }

  Program program_of(const std::string& start, std::vector<File>&& files) {
    std::erase_if(files, [](const File& file) { return !is_needed_to_play(file.path); });
    started = fs::path(start).filename();
    Content& program = std::ranges::find(files, start, &File::path)->content;
    const std::string own = shell_word("./" + fs::path(start).filename().string());
    std::string command = "exec " + own + " \"$@\"\n";
    if (!is_elf(program)) {
      const std::string content = replace_all(program.read(kLongestScript), "\r\n", "\n");
      // A longer script carries data behind its commands, which must stay as it is.
      if (program.size() <= kLongestScript) program = content;
      const bool is_python = content.starts_with("#!") && contains(content.substr(0, content.find('\n')), "python");
      const bool wants_python = contains(content, "python") || contains(content, ".py");
      // A script may leave the real program running behind it.
      command =
          is_python ? "exec python " + own + " \"$@\"\n" : "trap wait EXIT\nBASH_ARGV0=" + own + "\n. " + own + '\n';
      if (wants_python) add_python(files, is_python ? start : "");
    }
    files.push_back(
        {".liga/start", "PATH=$HOME/.liga/bin:$PATH\ncd \"$HOME\"/" + shell_word(folder_of(start)) + "\n" + command});
    std::ranges::sort(files, {}, &File::path);
    return {language().name, packaging_.profile, ".liga/start", std::move(files)};
  }

  std::optional<Message> failure;
  std::string errors;
  std::string started;  // the name of the file that the last program starts

 private:
  sandbox::ToolResult run(const std::vector<File>& files, std::vector<std::string> command) {
    const TemporaryFolder folder(work_folder_);
    sandbox::Job job = job_for_tools(language(), language().build.profile, folder.path() / "files");
    job.command = std::move(command);
    job.start = sandbox::Job::Start::in_scratch;
    referee::write_for_sandbox(job.files, files);
    referee::write_for_sandbox(job.files, legacy_tools());
    sandbox::ToolResult result = sandbox::run_tool(sandbox_, job, {.time = time_left_});
    time_left_ -= result.spent;
    return result;
  }

  // Chooses Python 2 or 3. Code for Python 3 must turn text into bytes somewhere to use a socket.
  void add_python(std::vector<File>& files, const std::string& script) {
    std::vector<std::string> command = {
        "/usr/bin/python3", "-I", "-S", "-c",
        "import sys\nfor name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')"};
    bool has_bytes = false;
    for (const File& file : files) {
      if (!file.path.ends_with(".py") && file.path != script) continue;
      command.push_back(file.path);
      const std::string source = file.content.read(kLongestScript);
      for (const char* sign : {".encode(", "bytes(", "(b\"", "(b'", "makefile("})
        has_bytes = has_bytes || contains(source, sign);
    }
    const bool is_python3 = has_bytes && run(files, command).succeeded();
    if (!is_python3 && !fs::exists(kPython2)) throw Refused(Message{"build.python2"});
    const std::string launcher =
        std::string("#!/bin/sh\nexec ") + (is_python3 ? "/usr/bin/python3" : kPython2) + " \"$@\"\n";
    for (const char* name : {"python", "python2", "python2.7"})
      files.push_back({std::string(".liga/bin/") + name, launcher});
  }

  sandbox::Sandbox& sandbox_;
  const fs::path& work_folder_;
  const games::Packaging& packaging_;
  std::chrono::nanoseconds time_left_ = kLongestMake;
};

}  // namespace

Digest package_key(const Package& package, const games::Packaging& packaging) {
  const Program entry{packaging.executable, packaging.profile, join(package.build_scripts, "\n"), package.files};
  std::string key = digest_of(entry.packed()).hex();
  key += Program{.files = legacy_tools()}.pack();
  for (const char* tool : {"/usr/bin/g++", "/usr/bin/javac", kPython2}) key += tool_identity(tool);
  return Digest::of(key);
}

MadePackage make_package(sandbox::Sandbox& sandbox, const fs::path& place, const Package& package,
                         const games::Packaging& packaging) {
  refuse_if_tools_missing(language());
  PackageBuilder builder(sandbox, place, packaging);
  for (const std::string& build_script : package.build_scripts) {
    if (auto program =
            builder.build(part_around(package.files, *std::ranges::find(package.files, build_script, &File::path))))
      return {std::move(*program), "", builder.started};
  }
  const File* ready = find_named(package.files, packaging.executable);
  if (ready == nullptr || (builder.failure && !is_program(*ready))) {
    std::vector<Message> reasons = {builder.failure.value_or(Message())};
    if (contains(builder.errors, "unmappable character")) reasons.push_back({"build.java_encoding"});
    throw Refused(std::move(reasons));
  }
  std::vector<File> part = part_around(package.files, *ready);
  const std::string start = part.front().path;
  return {builder.program_of(start, std::move(part)), builder.errors, builder.started};
}

}  // namespace liga::admission
