#include "liga/core/secrets.hpp"

#include <sodium.h>

#include <array>
#include <cerrno>

#include "liga/core/bytes.hpp"
#include "sodium_start.hpp"

namespace liga {

std::string hash_password(std::string_view password) {
  constexpr unsigned kPasses = 2;
  constexpr std::size_t kMemory = 19 * kMiB;
  start_sodium();
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(), kPasses, kMemory) != 0) {
    throw_host_error("hash a password", ENOMEM);
  }
  return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
  start_sodium();
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string readable_secret(std::size_t groups) {
  constexpr std::string_view kAlphabet = "abcdefghjkmnpqrstuvwxyz23456789";
  start_sodium();
  std::string secret;
  for (std::size_t i = 0; i < 4 * groups; ++i) {
    if (i > 0 && i % 4 == 0) secret += '-';
    secret += kAlphabet[randombytes_uniform(kAlphabet.size())];
  }
  return secret;
}

}  // namespace liga
