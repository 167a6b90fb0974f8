#include "reading/source_fixups.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/include_names.hpp"
#include "reading/java_project.hpp"

namespace liga::admission {
namespace {

void fix_up_c(Sources& sources) {
  fix_up_includes(sources.code, sources.other);
  for (SourceFile& file : sources.code) {
    const std::vector<Token> tokens = tokens_of(file.content, "c");
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens_match(tokens, i, {"void", "main", "("}))
        std::ranges::copy(std::string_view("int "),
                          file.content.begin() + (tokens[i].text.data() - file.content.data()));
    }
  }
}

// Most tools know a source only by its ending, which a lone file may lack.
void give_usual_ending(Sources& sources) {
  const referee::Language& language = *sources.language;
  SourceFile& file = sources.code.front();
  if (language.extensions.empty() ||
      std::ranges::count(language.extensions, fs::path(file.path).extension().native()) != 0)
    return;
  const std::string wanted = "bot" + language.extensions.front();
  sources.original_names[wanted] = std::exchange(file.path, wanted);
  sources.units = sources.starts = {sources.start = wanted};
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

}  // namespace

std::vector<File> build_aids() {
  std::vector<File> files;
  for (const auto& [from, to] : {std::pair("config/include/", kFixupFolder), {"config/projects/", kScriptFolder}}) {
    for (const Resource& file : resources()) {
      if (file.path.starts_with(from))
        files.push_back({fs::path(to) / file.path.substr(std::strlen(from)), file.content});
    }
  }
  return files;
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
  if (language.syntax == "java") return fix_up_java(sources);
  if (language.syntax == "c") {
    fix_up_c(sources);
  } else if (sources.code.size() == 1 && language.syntax != "python" && language.syntax != "shell") {
    give_usual_ending(sources);
  }
  sources.entry = language.build.keeps_sources ? sources.start : "bot";
}

}  // namespace liga::admission
