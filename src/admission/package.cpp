#include "package.hpp"

#include <algorithm>

#include "archive.hpp"
#include "file_kind.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::admission {
namespace {

constexpr std::size_t kMostRecipes = 3;

bool is_recipe(const File& file) {
  const fs::path path = ascii_lower(file.path);
  const std::string name = path.filename();
  if (name == "makefile" || name == "gnumakefile") return true;
  const bool is_named_so = name.starts_with("build") || name.starts_with("make") || name.starts_with("compile");
  return path.extension() == ".sh" && (is_named_so || path.parent_path().filename() == "makeproject");
}

// The contest ran the one in makeproject.
auto unlikeliness_of(const File& recipe, const std::string& executable) {
  const fs::path path = ascii_lower(recipe.path);
  return std::tuple(path.parent_path().filename() != "makeproject",
                    !contains(recipe.content.read(kLongestScript), executable), std::ranges::count(recipe.path, '/'),
                    path.extension() == ".sh");
}

std::optional<Package> package_of(std::vector<File> files, const std::string& executable) {
  std::vector<File> recipes;
  std::ranges::copy_if(files, std::back_inserter(recipes), is_recipe);
  std::ranges::stable_sort(recipes, {}, [&](const File& recipe) { return unlikeliness_of(recipe, executable); });
  const auto is_ready = [&](const File& file) { return fs::path(file.path).filename() == executable; };
  if (recipes.empty() && std::ranges::none_of(files, is_ready)) return std::nullopt;
  Package package{std::move(files)};
  for (std::size_t i = 0; i < std::min(recipes.size(), kMostRecipes); ++i) package.recipes.push_back(recipes[i].path);
  return package;
}

}  // namespace

std::optional<Package> find_package(sandbox::Sandbox& sandbox, const Upload& upload, const std::string& executable) {
  if (upload.too_large || !is_archive(upload.content)) return std::nullopt;
  const std::vector<File> files = unpack(sandbox, {to_utf8(upload.filename), upload.content}, Links::pass_over);
  if (auto package = package_of(files, executable)) return package;
  // What was handed in may be kept as an archive, among its authors' notes.
  const auto inner = std::ranges::find_if(files, [](const File& file) {
    return (file.path.ends_with(".gz") || file.path.ends_with(".tgz") || file.path.ends_with(".zip")) &&
           is_archive(file.content);
  });
  return inner == files.end() ? std::nullopt : package_of(unpack(sandbox, *inner, Links::pass_over), executable);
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
    package.files.push_back({package.recipes.emplace_back("liga-build.sh"),
                             command + " -x none -O2 -I. -o " + shell_word(executable) + '\n'});
  } else {
    return std::nullopt;
  }
  return package;
}

}  // namespace liga::admission
