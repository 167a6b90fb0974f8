#pragma once

#include <string>

#include "liga/core/files.hpp"

namespace liga::cluster {

// It rises with any change to the messages, and to the rules or clocks by which a fixture is played.
constexpr std::int64_t kProtocol = 1;

// A NATS server, and how to be let in. No message ever quotes the secrets.
struct NatsServer {
  std::string url;  // without any user or password
  std::string user;
  std::string secret;    // the user's password, or with no user a token
  fs::path signed_user;  // a .creds file, as NATS's own tools make them
  fs::path authority;    // the certificate that signed the server's
  fs::path certificate;  // this machine's own, with its key
  bool wants_tls = false;

  // `address` is nats://HOST[:PORT] or tls://HOST[:PORT], perhaps with USER:PASSWORD@ or TOKEN@ before the host.
  // `credentials` holds one of those two, or is a .creds file. Any path may be empty. Throws UsageError.
  static NatsServer at(std::string_view address, const fs::path& credentials, const fs::path& authority,
                       const fs::path& certificate);
};

}  // namespace liga::cluster
