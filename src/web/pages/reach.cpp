#include "pages/reach.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>

#include "liga/core/text.hpp"
#include "pages/visit.hpp"

namespace liga::web {
namespace {

// These lead only to containers and virtual machines on this host.
constexpr std::array<std::string_view, 7> kInnerNetworks = {"docker", "br-", "veth",   "virbr",
                                                            "podman", "lxc", "vboxnet"};

bool means_this_machine(std::string_view host) {
  return host.empty() || host == "localhost" || host.ends_with(".localhost") || host.starts_with("127.") ||
         host == "0.0.0.0" || host == "[::1]" || host == "[::]";
}

// The first IPv4 address of this machine on a network that is up.
std::optional<std::string> network_address() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const std::string_view name = each->ifa_name;
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING ||
        std::ranges::any_of(kInnerNetworks, [&](std::string_view start) { return name.starts_with(start); }))
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(), text.size());
    return text.data();
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> url_for_others(const Call& call) {
  if (!call.options.configuration.word("public_url").empty()) return site_url(call);
  const std::string asked = ascii_lower(call.request.header("host"));
  const std::size_t colon = asked.ends_with(']') ? std::string::npos : asked.rfind(':');
  Address address = Address::parse(call.options.configuration.word("listen"));
  if (address.is_loopback() && !call.request.forwarded()) return std::nullopt;
  if (!means_this_machine(asked.substr(0, colon))) return site_url(call);
  if (call.request.forwarded()) return std::nullopt;

  if (address.host == "0.0.0.0" || address.host == "::") {
    const auto host = network_address();
    if (!host) return std::nullopt;
    address.host = *host;
  }
  if (address.port == 0 && colon != std::string::npos)
    address.port = static_cast<int>(parse_integer(asked.substr(colon + 1)).value_or(0));
  return "http://" + address.text() + '/';
}

}  // namespace liga::web
