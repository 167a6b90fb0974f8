#pragma once

#include <optional>
#include <string_view>

#include "liga/core/message.hpp"
#include "liga/model/program.hpp"

// What a file is, going by its bytes rather than its name.
namespace liga::admission {

bool is_archive(std::string_view bytes);
bool is_elf(std::string_view bytes);
// An executable with sound headers, as against a library or an object file.
bool is_program(const File& file);

// Why a file cannot be a bot and what to send instead, if it is a kind that people send by mistake.
std::optional<Message> mistaken_kind(std::string_view name, std::string_view bytes);

}  // namespace liga::admission
