#pragma once

#include <string>

#include "liga/core/files.hpp"

namespace liga::cluster {

// Raise this version with any change to the messages, or to the rules or clocks by which a fixture is played.
constexpr std::int64_t kProtocol = 2;

// Holds a NATS server's address and the credentials for it. It is a plain value. No error ever quotes the secrets.
struct NatsServer {
  std::string url;  // the address without any user or password
  std::string user;
  std::string secret;    // the user's password, or a token if there is no user
  fs::path signed_user;  // a .creds file, as NATS's own tools make them
  fs::path authority;    // the certificate that signed the server's
  fs::path certificate;  // this machine's own certificate, with its key
  bool wants_tls = false;

  // `address` is nats://HOST[:PORT] or tls://HOST[:PORT], perhaps with USER:PASSWORD@ or TOKEN@ before the host.
  // `credentials` holds one of those two, or is a .creds file. Any path may be empty. Throws UsageError.
  static NatsServer at(std::string_view address, const fs::path& credentials, const fs::path& authority,
                       const fs::path& certificate);
};

}  // namespace liga::cluster
