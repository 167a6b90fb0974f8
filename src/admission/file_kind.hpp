#pragma once

#include <optional>

#include "liga/core/message.hpp"
#include "liga/model/program.hpp"

// What a file is, going by its bytes rather than its name.
namespace liga::admission {

bool is_archive(const Content& content);
bool is_elf(const Content& content);
// An executable with sound headers, as against a library or an object file.
bool is_program(const File& file);

// Why a file cannot be a bot and what to send instead, if it is a kind that people send by mistake.
std::optional<Message> mistaken_kind(const File& file);

}  // namespace liga::admission
