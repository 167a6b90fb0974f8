#pragma once

#include <string>
#include <string_view>
#include <vector>

// Splits source code into tokens, and searches them. Any thread may call these functions, and no text makes them throw.
namespace liga::admission {

struct Token {
  enum class Kind { name, literal, mark };

  Kind kind = Kind::mark;
  std::string_view text;  // points into the source
  int line = 0;
};

// Splits source code into tokens, dropping comments and spacing. `syntax` is a Language::syntax, and says how comments
// are written. This is no parser, so any text gives some tokens. It stops after a million of them.
std::vector<Token> tokens_of(std::string_view source, std::string_view syntax);

// Returns source code as its phrases are searched for, which in Pascal is in lower case.
std::string comparable_text(std::string_view source, std::string_view syntax);

// Returns the first token of the first use of `phrase`, or null. A member or a header of that name is no use of it.
const Token* first_use(const std::vector<Token>& tokens, const std::string& phrase, std::string_view syntax);
// Does the same for the first of several phrases that is used.
const Token* first_use_of_any(const std::vector<Token>& tokens, const std::vector<std::string>& phrases,
                              std::string_view syntax);

// Returns whether the tokens from `at` on have these texts.
bool tokens_match(const std::vector<Token>& tokens, std::size_t at, std::initializer_list<std::string_view> texts);

}  // namespace liga::admission
