#pragma once

#include <string_view>
#include <vector>

namespace liga::admission {

struct Token {
  enum class Kind { name, literal, mark };

  Kind kind = Kind::mark;
  std::string_view text;  // part of the source
  int line = 0;
};

// Source code without its comments and spacing. `syntax` is a language's: it says how comments are written.
// This is no parser, and any text gives some tokens. It stops after a million of them.
std::vector<Token> tokens_of(std::string_view source, std::string_view syntax);

// Whether the tokens from `at` on have these texts.
bool spells(const std::vector<Token>& tokens, std::size_t at, std::initializer_list<std::string_view> texts);

}  // namespace liga::admission
