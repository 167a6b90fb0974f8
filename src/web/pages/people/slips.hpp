#pragma once

#include <string>
#include <string_view>

#include "pages/common/page.hpp"

namespace liga::web {

// Redirects the browser to the printable slips of passwords that were just made. If there are none, it redirects it to
// `path`, with the message `done`.
Response redirect_to_slips(const Call& call, IssuedSlips::Passwords passwords, const std::string& path,
                           std::string_view done);

Page slips_page();

}  // namespace liga::web
