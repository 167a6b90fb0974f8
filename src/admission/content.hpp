#pragma once

#include <optional>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/message.hpp"
#include "sources.hpp"

// What source code says of itself, without being run.
namespace liga::admission {

constexpr std::string_view kOpensFiles = "content.files";

// The first place for each kind of thing that the language's "content" lists.
std::vector<Message> scan_content(const Sources& sources);

// Equal for sources that differ only in comments, spacing, and names changed throughout. Nothing for an executable.
std::optional<Digest> likeness_of(const Sources& sources);

}  // namespace liga::admission
