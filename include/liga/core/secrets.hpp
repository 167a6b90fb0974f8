#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Passwords and random codes. Any thread may call these functions. They throw HostError if libsodium fails.
namespace liga {

// These use Argon2id. The hash holds its parameters and salt. Each call takes some tens of milliseconds and 19 MiB.
std::string hash_password(std::string_view password);
bool password_matches(const std::string& hash, std::string_view password);

// Makes random groups of four letters and digits that are hard to misread, such as "k7mp-x3qa". A group has 19 bits.
std::string readable_secret(std::size_t groups);

}  // namespace liga
