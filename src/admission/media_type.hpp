#pragma once

#include <string>

#include "liga/core/content.hpp"

namespace liga::admission {

// What libmagic makes of the start of a file, such as "application/zip". Plain text and source code have no type of
// their own here. Any thread may call it. Throws HostRefusal if libmagic's signatures are not installed.
std::string media_type_of(const Content& content);

}  // namespace liga::admission
