#include "liga/admission/reading/tokens.hpp"

#include <algorithm>
#include <string>

#include "liga/core/text.hpp"

namespace liga::admission {
namespace {

constexpr std::size_t kMostTokens = 1'000'000;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_in_name(char byte) {
  return is_digit(byte) || byte == '_' || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         static_cast<unsigned char>(byte) > 127;
}

std::size_t through(std::string_view rest, std::size_t from, std::string_view end) {
  const std::size_t at = rest.find(end, from);
  return at == std::string_view::npos ? rest.size() : at + end.size();
}

std::size_t rest_of_line_size(std::string_view rest) { return std::min(rest.find_first_of("\r\n"), rest.size()); }

// Returns the size of the comment or space at the start of `rest`, or 0 if there is none.
std::size_t ignored(std::string_view rest, std::string_view syntax) {
  if (static_cast<unsigned char>(rest.front()) <= ' ') return 1;
  if (syntax == "python" || syntax == "shell") {
    // A triple-quoted string is nearly always documentation.
    if (rest.starts_with(R"(""")") || rest.starts_with("'''")) return through(rest, 3, rest.substr(0, 3));
    return rest.starts_with('#') ? rest_of_line_size(rest) : 0;
  }
  if (rest.starts_with("//")) return rest_of_line_size(rest);
  if (syntax == "pascal")
    return rest.starts_with('{') ? through(rest, 1, "}") : rest.starts_with("(*") ? through(rest, 2, "*)") : 0;
  return rest.starts_with("/*") ? through(rest, 2, "*/") : 0;
}

// An unclosed quotation ends with its line.
std::size_t quoted(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest.front() && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  return std::min(end + 1, rest.size());
}

// Returns the size of the C++ raw string at the start of `rest`, or 0 if there is none.
std::size_t raw_string(std::string_view rest) {
  constexpr std::size_t kLongestOpening = 21;
  for (const std::string_view prefix : {"R\"", "u8R\"", "uR\"", "UR\"", "LR\""}) {
    if (!rest.starts_with(prefix)) continue;
    const std::size_t open = rest.substr(0, kLongestOpening).find('(');
    if (open == std::string_view::npos) return 0;
    return through(rest, open, ')' + std::string(rest.substr(prefix.size(), open - prefix.size())) + '"');
  }
  return 0;
}

Token first_token(std::string_view rest, std::string_view syntax) {
  if (const std::size_t size = syntax == "c" ? raw_string(rest) : 0)
    return {Token::Kind::literal, rest.substr(0, size)};
  // In Rust an apostrophe also starts a lifetime, which nothing closes.
  const bool is_lifetime =
      syntax == "rust" && rest.size() > 2 && rest[0] == '\'' && is_in_name(rest[1]) && rest[1] > 0 && rest[2] != '\'';
  if (rest.front() == '"' || (rest.front() == '\'' && !is_lifetime))
    return {Token::Kind::literal, rest.substr(0, quoted(rest))};
  if (!is_in_name(rest.front())) return {Token::Kind::mark, rest.substr(0, 1)};
  const bool number = is_digit(rest.front());
  const auto* end =
      std::ranges::find_if_not(rest, [&](char byte) { return is_in_name(byte) || (number && byte == '\''); });
  return {number ? Token::Kind::literal : Token::Kind::name, {rest.begin(), end}};
}

// A member of the pupil's own class may have any name, and a header does nothing by being included.
bool is_use(const std::vector<Token>& tokens, std::size_t at) {
  if (tokens[at].kind != Token::Kind::name) return true;
  const bool member = (at >= 1 && tokens[at - 1].text == ".") || (at >= 2 && tokens_match(tokens, at - 2, {"-", ">"}));
  const bool header = at >= 2 && tokens_match(tokens, at - 2, {"include", "<"});
  return !member && !header;
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source, std::string_view syntax) {
  std::vector<Token> tokens;
  int line = 1;
  while (!source.empty() && tokens.size() < kMostTokens) {
    std::size_t length = ignored(source, syntax);
    if (length == 0) {
      Token& token = tokens.emplace_back(first_token(source, syntax));
      token.line = line;
      length = token.text.size();
    }
    line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
    source.remove_prefix(length);
  }
  return tokens;
}

std::string comparable_text(std::string_view source, std::string_view syntax) {
  return syntax == "pascal" ? ascii_lower(source) : std::string(source);
}

const Token* first_use(const std::vector<Token>& tokens, const std::string& phrase, std::string_view syntax) {
  const std::vector<Token> wanted = tokens_of(phrase, syntax);
  for (auto from = tokens.begin(); !wanted.empty(); ++from) {
    from =
        std::ranges::search(from, tokens.end(), wanted.begin(), wanted.end(), {}, &Token::text, &Token::text).begin();
    if (from == tokens.end()) break;
    if (is_use(tokens, from - tokens.begin())) return &*from;
  }
  return nullptr;
}

const Token* first_use_of_any(const std::vector<Token>& tokens, const std::vector<std::string>& phrases,
                              std::string_view syntax) {
  for (const std::string& phrase : phrases) {
    if (const Token* use = first_use(tokens, phrase, syntax)) return use;
  }
  return nullptr;
}

bool tokens_match(const std::vector<Token>& tokens, std::size_t at, std::initializer_list<std::string_view> texts) {
  return at + texts.size() <= tokens.size() &&
         std::equal(texts.begin(), texts.end(), tokens.begin() + static_cast<std::ptrdiff_t>(at),
                    [](std::string_view text, const Token& token) { return token.text == text; });
}

}  // namespace liga::admission
