#pragma once

#include <optional>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/message.hpp"
#include "reading/sources.hpp"

// These functions examine source code without running it.
namespace liga::admission {

constexpr std::string_view kOpensFiles = "content.files";

// Returns the first use of each kind of thing that the language's "content" lists.
std::vector<Message> scan_content(const Sources& sources);

// Sources that differ only in comments, spacing and consistent renaming get one digest. An executable has none.
std::optional<Digest> likeness_of(const Sources& sources);

}  // namespace liga::admission
