#include "reading/java_project.hpp"

#include <algorithm>
#include <utility>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/text.hpp"
#include "reading/archive.hpp"
#include "reading/refused.hpp"
#include "reading/start_file.hpp"

namespace liga::admission {
namespace {

constexpr std::string_view kJarFolder = ".jars/";
constexpr std::string_view kJarManifest = "META-INF/MANIFEST.MF";
constexpr std::size_t kMostJarsOpened = 16;

struct JavaFile {
  std::string package;  // ends with a dot unless it is empty
  std::string public_type;
  std::string main_class;
};

JavaFile read_java(const std::vector<Token>& tokens) {
  JavaFile file;
  std::string outermost;
  int depth = 0;
  bool is_public = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (text == "{" || text == "}") depth += text == "{" ? 1 : -1;
    if (depth == 1 && tokens_match(tokens, i, {"void", "main", "("}) &&
        (file.main_class.empty() || outermost == file.public_type)) {
      file.main_class = outermost;
    }
    if (depth != 0) continue;
    if (text == "package") {
      for (++i; i < tokens.size() && tokens[i].text != ";"; ++i) file.package += tokens[i].text;
      file.package += '.';
    } else if (text == "public") {
      is_public = true;
    } else if ((text == "class" || text == "enum" || text == "interface" || text == "record") &&
               tokens[i + 1].kind == Token::Kind::name) {
      outermost = tokens[i + 1].text.substr(0, 200);
      if (std::exchange(is_public, false)) file.public_type = outermost;
    }
  }
  return file;
}

bool is_jar(const File& file) { return ascii_lower(file.path).ends_with(".jar"); }

// The jars are numbered so that two of one name do not clash. The first in `files` comes first.
void move_jars(std::vector<File>& files) {
  int number = 1000;
  for (File& file : files) {
    if (is_jar(file)) file.path = std::string(kJarFolder) + std::to_string(number++) + ".jar";
  }
}

// A manifest breaks a long line, and starts its rest with a space.
std::string main_class_in(const std::vector<File>& files) {
  constexpr std::string_view kKey = "Main-Class:";
  const auto manifest = std::ranges::find(files, kJarManifest, &File::path);
  if (manifest == files.end()) return "";
  const std::string text = replace_all(replace_all(manifest->content.read(64 * kKiB), "\r", ""), "\n ", "");
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with(kKey)) continue;
    const std::string name(trim(line.substr(kKey.size())));
    // The name goes on a command line, so it must be that of a class and not of an option.
    const bool is_there = std::ranges::count(files, replace_all(name, ".", "/") + ".class", &File::path) != 0;
    return is_there && !name.starts_with('-') && !name.starts_with('@') ? name : "";
  }
  return "";
}

}  // namespace

void fix_up_java(Sources& sources) {
  refuse_unless_one_start(sources);
  std::set<std::string> paths;
  const std::string start = sources.start;
  sources.units.clear();
  for (SourceFile& file : sources.code) {
    const JavaFile java = read_java(tokens_of(file.content, "java"));
    if (!java.main_class.empty() && file.path == start) sources.entry = java.package + java.main_class;
    fs::path wanted = file.path;
    wanted.replace_filename((java.public_type.empty() ? wanted.stem().string() : java.public_type) + ".java");
    while (!paths.insert(wanted).second) wanted = "copy" / wanted;
    if (file.path == start) sources.start = wanted;
    if (wanted != file.path) sources.original_names[wanted] = std::exchange(file.path, wanted);
    sources.units.push_back(file.path);
  }
  if (sources.entry.empty()) throw Refused(Message{"start.no_java_main"});
  move_jars(sources.other);
}

bool is_unpacked_jar(const std::vector<File>& files) {
  return std::ranges::count(files, kJarManifest, &File::path) != 0 &&
         std::ranges::any_of(files, [](const File& file) { return file.path.ends_with(".class"); });
}

std::optional<Sources> read_runnable_jar(sandbox::Sandbox& sandbox, const File& upload, const std::vector<File>& files,
                                         const std::string& entry) {
  const auto java = std::ranges::find(referee::languages(), "java", &referee::Language::syntax);
  if (java == referee::languages().end()) return std::nullopt;
  Sources sources{.language = &*java};
  if (is_unpacked_jar(files)) {
    sources.other = {{"bot.jar", upload.content}};
    sources.starts = {upload.path};
    sources.entry = main_class_in(files);
  } else {
    sources.other = files;
    std::size_t opened = 0;
    for (const File& file : files) {
      if (!is_jar(file) || (!entry.empty() && file.path != entry) || ++opened > kMostJarsOpened) continue;
      const std::string main_class = main_class_in(unpack(sandbox, file).files);
      if (main_class.empty()) continue;
      sources.starts.push_back(file.path);
      sources.entry = main_class;
    }
  }
  if (sources.entry.empty()) return std::nullopt;
  refuse_unless_one_start(sources);
  sources.start = sources.starts.front();
  move_jars(sources.other);
  return sources;
}

}  // namespace liga::admission
