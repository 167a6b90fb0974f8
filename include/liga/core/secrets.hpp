#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace liga {

// Argon2id, with its parameters and salt inside the result. Each call takes some tens of milliseconds and 19 MiB.
std::string hash_password(std::string_view password);
bool password_matches(const std::string& hash, std::string_view password);

// Random groups of four letters and digits that are hard to misread, such as "k7mp-x3qa": 19 bits to a group.
std::string readable_secret(std::size_t groups);

}  // namespace liga
