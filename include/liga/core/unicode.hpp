#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Makes untrusted bytes safe to show. These functions accept any bytes, and any thread may call them.
namespace liga {

bool is_utf8(std::string_view bytes);

// Puts U+FFFD in place of each byte that is not UTF-8. Text that goes into JSON passes through here.
std::string to_utf8(std::string_view bytes);

// Gives one line that is safe on a terminal. Controls, direction overrides and stray bytes become escapes such as \x1b.
std::string printable(std::string_view bytes);
// Escapes as printable() does, but keeps line feeds and tabs.
std::string printable_lines(std::string_view bytes);

// Gives the printable start of `bytes`, to quote in a message. It ends in "..." if something was left out.
std::string excerpt(std::string_view bytes, std::size_t most = 80);

// Counts the terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

}  // namespace liga
