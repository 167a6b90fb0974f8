#include "building/package.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/archive.hpp"
#include "reading/file_kind.hpp"
#include "reading/include_names.hpp"
#include "reading/recognition.hpp"

namespace liga::admission {
namespace {

constexpr std::size_t kMostBuildScripts = 3;
constexpr std::uint64_t kMostMendedSource = 16 * kMiB;

// The contest's template came with an empty makefile, which entries that needed no build kept.
bool has_commands(const File& file) {
  const std::string text = file.content.read(kLongestScript);
  return std::ranges::any_of(split(text, '\n'),
                             [](std::string_view line) { return !trim(line).empty() && !trim(line).starts_with('#'); });
}

// The package's own build compiles its sources, so only the names of their headers are mended here.
void fix_up_header_names(std::vector<File>& files) {
  const referee::Language& cpp = referee::language_named("cpp");
  std::vector<SourceFile> code;
  std::uint64_t size = 0;
  std::erase_if(files, [&](const File& file) {
    const bool is_code =
        role_of(file.path, cpp) != FileRole::other && (size += file.content.size()) <= kMostMendedSource;
    if (is_code) code.push_back({file.path, file.content.read()});
    return is_code;
  });
  fix_up_includes(code, files);
  for (SourceFile& file : code) files.push_back({std::move(file.path), std::move(file.content)});
  std::ranges::sort(files, {}, &File::path);
}

bool is_build_script(const File& file) {
  const fs::path path = ascii_lower(file.path);
  const std::string name = path.filename();
  if (name == "makefile" || name == "gnumakefile") return has_commands(file);
  const bool is_named_so = name.starts_with("build") || name.starts_with("make") || name.starts_with("compile");
  return path.extension() == ".sh" && (is_named_so || path.parent_path().filename() == "makeproject") &&
         has_commands(file);
}

// The original contest ran the script in the folder makeproject, so that one is tried first.
auto unlikeliness_of(const File& build_script, const std::string& executable) {
  const fs::path path = ascii_lower(build_script.path);
  return std::tuple(path.parent_path().filename() != "makeproject",
                    !contains(build_script.content.read(kLongestScript), executable),
                    std::ranges::count(build_script.path, '/'), path.extension() == ".sh");
}

std::optional<Package> package_of(std::vector<File> files, const std::string& executable) {
  std::vector<File> build_scripts;
  std::ranges::copy_if(files, std::back_inserter(build_scripts), is_build_script);
  std::ranges::stable_sort(build_scripts, {},
                           [&](const File& build_script) { return unlikeliness_of(build_script, executable); });
  const auto is_ready = [&](const File& file) { return fs::path(file.path).filename() == executable; };
  if (build_scripts.empty() && std::ranges::none_of(files, is_ready)) return std::nullopt;
  if (!build_scripts.empty()) fix_up_header_names(files);
  Package package{std::move(files)};
  for (std::size_t i = 0; i < std::min(build_scripts.size(), kMostBuildScripts); ++i)
    package.build_scripts.push_back(build_scripts[i].path);
  return package;
}

}  // namespace

std::optional<Package> find_package(sandbox::Sandbox& sandbox, const Upload& upload, const std::string& executable) {
  if (upload.too_large || !is_archive(upload.content)) return std::nullopt;
  const std::vector<File> files = unpack(sandbox, {to_utf8(upload.filename), upload.content}, Links::skip).files;
  if (auto package = package_of(files, executable)) return package;
  // The package itself may be an inner archive, kept among its authors' notes.
  const auto inner = std::ranges::find_if(files, [](const File& file) {
    return (file.path.ends_with(".gz") || file.path.ends_with(".tgz") || file.path.ends_with(".zip")) &&
           is_archive(file.content);
  });
  return inner == files.end() ? std::nullopt : package_of(unpack(sandbox, *inner, Links::skip).files, executable);
}

std::optional<Package> package_around(const Sources& sources, const std::string& executable) {
  Package package{sources.code_files()};
  std::ranges::copy(sources.other, std::back_inserter(package.files));
  const std::string& syntax = sources.language->syntax;
  if (syntax == "python") {
    package.files.push_back({executable, "exec python " + shell_word("./" + sources.entry) + " \"$@\"\n"});
  } else if (syntax == "c") {
    std::string command = sources.language->superset_of.empty() ? "gcc -x c" : "g++ -x c++";
    for (const std::string& unit : sources.units) command += ' ' + shell_word("./" + unit);
    package.files.push_back({package.build_scripts.emplace_back("liga-build.sh"),
                             command + " -x none -O2 -I. -o " + shell_word(executable) + '\n'});
  } else {
    return std::nullopt;
  }
  return package;
}

}  // namespace liga::admission
