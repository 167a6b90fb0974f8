#include "reading/source_fixups.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "liga/core/assert.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/refused.hpp"
#include "reading/tokens.hpp"

namespace liga::admission {
namespace {

constexpr std::string_view kHeadersInResources = "config/include/";

// Replaces part of `text` with something of the same length, so that tokens still point into it.
void overwrite(std::string& text, std::string_view part, std::string_view with) {
  LIGA_ASSERT(part.size() == with.size());
  std::ranges::copy(with, text.begin() + (part.data() - text.data()));
}

void refuse_if_several_starts(const std::vector<std::string>& files) {
  if (files.size() > 1) throw Refused(Message{"start.several", {{"files", excerpt(join(files, ", "), 300)}}});
}

// Returns the name in an #include that starts at token `at`, or an empty view.
std::string_view included_name(const std::vector<Token>& tokens, std::size_t at) {
  if (!tokens_match(tokens, at, {"#", "include"}) || at + 2 >= tokens.size()) return {};
  const std::string_view first = tokens[at + 2].text;
  if (first.size() > 2 && first.starts_with('"') && first.ends_with('"')) return first.substr(1, first.size() - 2);
  for (std::size_t end = at + 3; first == "<" && end < std::min(tokens.size(), at + 32); ++end) {
    if (tokens[end].text == ">" && tokens[end].line == tokens[at].line)
      return {first.data() + 1, tokens[end].text.data()};
  }
  return {};
}

using PathsByLowerCase = std::map<std::string, std::string>;

// Respells an included name, since Windows ignores case and takes either kind of slash. Returns the upload's own file
// that `name` means, if there is one.
std::optional<std::string> fix_up_include(SourceFile& file, std::string_view name, bool in_quotes,
                                          const PathsByLowerCase& paths) {
  std::string spelling = ascii_lower(replace_all(name, "\\", "/"));
  auto own = paths.find((fs::path(ascii_lower(file.path)).parent_path() / spelling).lexically_normal());
  if (own == paths.end()) own = paths.find(spelling);
  // The compiler looks in the other folders too, but only after its own.
  if (own == paths.end() && in_quotes)
    own = std::ranges::find_if(paths, [&](const auto& path) { return path.first.ends_with('/' + spelling); });
  if (own == paths.end()) {
    if (!contains(spelling, "/") || spelling.starts_with("bits/")) overwrite(file.content, name, spelling);
    return std::nullopt;
  }
  const std::size_t length =
      own->first.ends_with(spelling) ? spelling.size() : fs::path(spelling).filename().native().size();
  overwrite(file.content, name,
            spelling.replace(spelling.size() - length, length, own->second.substr(own->second.size() - length)));
  return own->second;
}

void fix_up_c(Sources& sources) {
  PathsByLowerCase paths;
  for (const SourceFile& file : sources.code) paths[ascii_lower(file.path)] = file.path;
  for (const File& file : sources.other) paths[ascii_lower(file.path)] = file.path;
  std::set<std::string> included;
  std::vector<std::string> mains;
  for (SourceFile& file : sources.code) {
    const std::vector<Token> tokens = tokens_of(file.content, "c");
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens_match(tokens, i, {"void", "main", "("})) overwrite(file.content, tokens[i].text, "int ");
      const bool defines_main =
          tokens_match(tokens, i, {"main", "("}) && i > 0 && tokens[i - 1].text.starts_with("int");
      if (defines_main && std::ranges::count(mains, file.path) == 0) mains.push_back(file.path);

      const std::string_view name = included_name(tokens, i);
      if (name.empty()) continue;
      if (auto own = fix_up_include(file, name, tokens[i + 2].text != "<", paths)) included.insert(std::move(*own));
    }
  }
  // Where the file to start is known, the other programs beside it are left out.
  const auto is_other_program = [&](const std::string& unit) {
    return !sources.entry.empty() && unit != sources.entry && std::ranges::count(mains, unit) != 0;
  };
  if (sources.units.size() > 1)
    std::erase_if(sources.units,
                  [&](const std::string& unit) { return included.contains(unit) || is_other_program(unit); });
  std::erase_if(mains, [&](const std::string& path) { return std::ranges::count(sources.units, path) == 0; });
  refuse_if_several_starts(mains);
}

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

// The compiler wants each file named after its public class, whatever the browser or the pupil has called it.
void fix_up_java(Sources& sources) {
  std::vector<std::string> mains;
  std::set<std::string> paths;
  const std::string start = sources.entry;
  sources.units.clear();
  for (SourceFile& file : sources.code) {
    const JavaFile java = read_java(tokens_of(file.content, "java"));
    if (!java.main_class.empty() && (start.empty() || file.path == start)) {
      mains.push_back(file.path);
      sources.entry = java.package + java.main_class;
    }
    fs::path wanted = file.path;
    wanted.replace_filename((java.public_type.empty() ? wanted.stem().string() : java.public_type) + ".java");
    while (!paths.insert(wanted).second) wanted = "copy" / wanted;
    if (wanted != file.path) sources.original_names[wanted] = std::exchange(file.path, wanted);
    sources.units.push_back(file.path);
  }
  if (mains.empty()) throw Refused(Message{"start.no_java_main"});
  refuse_if_several_starts(mains);
}

// Code copied from a web page picks up no-break spaces and invisible marks. Literals and comments keep theirs.
void drop_unseen_characters(std::string& source, std::string_view syntax) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kUnseen = {
      {{"\u00A0", " "}, {"\u200B", ""}, {"\uFEFF", ""}}};
  if (std::ranges::none_of(kUnseen, [&](const auto& unseen) { return contains(source, unseen.first); })) return;
  std::string mended;
  const char* copied = source.data();
  for (const Token& token : tokens_of(source, syntax)) {
    if (token.text.starts_with('\'') || contains(token.text, "\"")) continue;
    std::string word(token.text);
    for (const auto& [unseen, plain] : kUnseen) word = replace_all(word, unseen, plain);
    mended.append(copied, token.text.data()).append(word);
    copied = token.text.data() + token.text.size();
  }
  source = mended.append(copied, source.c_str() + source.size());
}

// In code pages such as GBK and Shift JIS, a character's second byte can be that of a backslash. At the end of a
// comment it would make the compiler take the next line for more of the comment.
void end_comments_at_their_lines(std::string& source) {
  const auto mend_between_tokens = [&](std::size_t begin, std::size_t end) {
    for (std::size_t at = begin + 1; at + 1 < end; ++at) {
      const bool ends_line = source[at + 1] == '\n' || source[at + 1] == '\r';
      if (source[at] == '\\' && ends_line && static_cast<unsigned char>(source[at - 1]) > 127) source[at] = ' ';
    }
  };
  std::size_t begin = 0;
  for (const Token& token : tokens_of(source, "c")) {
    const auto start = static_cast<std::size_t>(token.text.data() - source.data());
    mend_between_tokens(begin, start);
    begin = start + token.text.size();
  }
}

// A script starts from the file with a customary name, or else from the one that no other mentions.
void find_script(Sources& sources) {
  for (const std::string_view stem : {"__main__", "main", "bot", "run"}) {
    for (const std::string& unit : sources.units) {
      if (!contains(unit, "/") && ascii_lower(fs::path(unit).stem().native()) == stem) {
        sources.entry = unit;
        return;
      }
    }
  }
  std::set<std::string, std::less<>> mentioned = {"__init__"};
  for (const SourceFile& file : sources.code) {
    const std::string own = fs::path(file.path).stem();
    for (const Token& token : tokens_of(file.content, sources.language->syntax)) {
      if (token.kind == Token::Kind::name && token.text != own) mentioned.emplace(token.text);
    }
  }
  std::vector<std::string> starts = sources.units;
  std::erase_if(starts, [&](const std::string& unit) { return mentioned.contains(fs::path(unit).stem().native()); });
  refuse_if_several_starts(starts.empty() ? sources.units : starts);
  sources.entry = starts.empty() ? sources.units.front() : starts.front();
}

}  // namespace

std::vector<File> fixup_headers() {
  std::vector<File> headers;
  for (const Resource& file : resources()) {
    if (!file.path.starts_with(kHeadersInResources)) continue;
    headers.push_back(
        {fs::path(kFixupFolder) / file.path.substr(kHeadersInResources.size()), std::string(file.content)});
  }
  return headers;
}

void apply_source_fixups(Sources& sources) {
  const referee::Language& language = *sources.language;
  for (SourceFile& file : sources.code) {
    if (is_utf8(file.content)) {
      drop_unseen_characters(file.content, language.syntax);
    } else if (language.syntax == "c") {
      end_comments_at_their_lines(file.content);
    }
  }
  if (language.syntax == "c") fix_up_c(sources);
  if (language.syntax == "java") return fix_up_java(sources);
  if (!language.build.keeps_sources) {
    sources.entry = "bot";
  } else if (sources.entry.empty()) {
    find_script(sources);
  }
}

}  // namespace liga::admission
