#pragma once

#include <string_view>
#include <vector>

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

// Returns whether the tokens from `at` on have these texts.
bool tokens_match(const std::vector<Token>& tokens, std::size_t at, std::initializer_list<std::string_view> texts);

}  // namespace liga::admission
