#pragma once

#include <cstdint>
#include <string>

#include "reading/unpacker_frame.hpp"

// These checks refuse an upload for what its archive holds, by throwing Refused. `archive` is the name to quote.
namespace liga::admission {

constexpr std::int64_t kMostFiles = 5000;

// Returns the first name in `path` that is hidden, or that an editor or a build left behind. It is empty if there is
// none.
std::string_view ignored_part_of(std::string_view path);

// Returns an entry's path in normal form, which is empty for a folder.
std::string refuse_unless_safe_path(const std::string& archive, std::string_view bytes);
void refuse_unless_plain_file(const std::string& archive, Frame::Kind kind, const std::string& path);
void refuse_if_too_many(const std::string& archive, std::int64_t files, std::int64_t entries, std::int64_t ignored);
void refuse_if_too_large(const std::string& archive, std::uint64_t size, bool is_ignored);
[[noreturn]] void refuse_damaged_archive(const std::string& archive, std::string_view cause);

}  // namespace liga::admission
