#include "liga/cluster/nats_server.hpp"

#include <unistd.h>

#include "liga/core/decoding.hpp"
#include "liga/core/error.hpp"
#include "liga/core/text.hpp"

namespace liga::cluster {
namespace {

void take_secret(NatsServer& server, std::string_view text) {
  const std::size_t colon = text.find(':');
  server.user = colon == std::string_view::npos ? "" : text.substr(0, colon);
  server.secret = text.substr(colon + 1);
}

}  // namespace

NatsServer NatsServer::at(std::string_view address, const fs::path& credentials, const fs::path& authority,
                          const fs::path& certificate) {
  NatsServer server{.authority = authority,
                    .certificate = certificate,
                    .wants_tls = address.starts_with("tls://") || !authority.empty() || !certificate.empty()};
  const bool is_known = address.starts_with("nats://") || address.starts_with("tls://");
  std::string_view host = is_known ? address.substr(address.find("://") + 3) : "";
  if (const std::size_t at = host.rfind('@'); at != std::string_view::npos) {
    take_secret(server, host.substr(0, at));
    host.remove_prefix(at + 1);
  }
  if (host.ends_with('/')) host.remove_suffix(1);
  if (host.empty() || host.find_first_of(" ,/") != std::string_view::npos) throw UsageError(Message{"nats.address"});
  server.url = (server.wants_tls ? "tls://" : "nats://") + std::string(host);

  for (const fs::path& file : {credentials, authority, certificate}) {
    if (std::error_code ignored;
        !file.empty() && (!fs::is_regular_file(file, ignored) || ::access(file.c_str(), R_OK) != 0))
      throw UsageError(Message{"nats.unreadable", {{"file", file.string()}}});
  }
  if (credentials.empty()) return server;
  const std::string text(trim(decode_file(read_file(credentials), credentials)));
  if (contains(text, "-----BEGIN NATS USER JWT")) {
    server.signed_user = credentials;
  } else if (text.empty() || contains(text, "\n")) {
    throw UsageError(Message{"nats.credentials", {{"file", credentials.string()}}});
  } else {
    take_secret(server, text);
  }
  return server;
}

}  // namespace liga::cluster
