#include "fragments.hpp"

#include <map>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/text.hpp"

namespace liga::similarity {
namespace {

using admission::Token;

constexpr std::size_t kFragmentLength = 6;
constexpr std::string_view kDropped = "dropped";
constexpr std::string_view kImport = "import";

// What stands for each word or mark that is not a name. One table serves all languages. The words of a language that is
// added later count as names, which still leaves the shape of its code to compare.
std::map<std::string_view, std::string_view> stand_ins() {
  std::map<std::string_view, std::string_view> all;
  const auto add = [&](std::string_view stand_in, std::string_view words) {
    for (const std::string_view word : split(words, ' ')) all[word] = stand_in;
  };
  add(kDropped, "{ } ; ( ) ] , begin then fi done");
  add(kDropped, "public private protected static final const constexpr inline readonly pub mut var let auto throws");
  add(kDropped, "void int long short char byte float double bool boolean unsigned signed String string Integer Long");
  add(kDropped, "integer longint int64 i32 i64 u32 u64 usize size_t f64 std");
  add(kImport, "import include package using uses use from");
  add("loop", "for foreach while do repeat loop");
  add("if", "if elif");
  add("literal", "true false True False null nullptr NULL None nil");
  for (const std::string_view word : split("else switch case break continue return new try catch class", ' '))
    all[word] = word;
  return all;
}

// Leaves out the imports and what is dropped. Every token that is no name of the author's becomes a mark.
std::vector<Token> reduced(const std::vector<Token>& tokens) {
  static const std::map<std::string_view, std::string_view> table = stand_ins();
  std::vector<Token> kept;
  int last_line = 0;
  int import_line = 0;
  for (Token token : tokens) {
    const bool starts_statement = token.line != last_line;
    if (token.text != "#" && token.text != ";") last_line = token.line;
    if (token.text == ";") last_line = import_line = 0;
    if (token.line == import_line || token.text == "#") continue;
    const auto known = table.find(token.text);
    const bool is_import = known != table.end() && known->second == kImport;
    if (is_import && starts_statement) {
      import_line = token.line;
      continue;
    }
    if (token.kind == Token::Kind::literal) token = {Token::Kind::mark, "literal", token.line};
    if (known != table.end() && !is_import) token = {Token::Kind::mark, known->second, token.line};
    if (known == table.end() || known->second != kDropped) kept.push_back(token);
  }
  return kept;
}

// A name counts only by where it was last used within the fragment, so no renaming changes the hash.
std::uint64_t hash_of(std::span<const Token> tokens) {
  std::uint64_t hash = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    std::uint64_t value = tokens[at].kind == Token::Kind::name ? 1 : std::hash<std::string_view>()(tokens[at].text);
    for (std::size_t earlier = 0; earlier < at && tokens[at].kind == Token::Kind::name; ++earlier) {
      if (tokens[earlier].text == tokens[at].text) value = 2 + earlier;
    }
    hash = (hash + value) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace

std::vector<Fragment> fragments_of(const admission::CodeFiles& code) {
  std::vector<Fragment> fragments;
  for (int file = 0; file < std::ssize(code); ++file) {
    const std::string text = admission::comparable_text(code[file].text, code[file].syntax);
    const std::vector<Token> tokens = reduced(admission::tokens_of(text, code[file].syntax));
    for (std::size_t at = 0; at + kFragmentLength <= tokens.size(); ++at) {
      const std::span<const Token> run = std::span(tokens).subspan(at, kFragmentLength);
      fragments.push_back({hash_of(run), file, run.front().line, run.back().line});
    }
  }
  return fragments;
}

}  // namespace liga::similarity
