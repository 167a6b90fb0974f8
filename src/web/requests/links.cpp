#include "requests/links.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>

#include "http/url.hpp"
#include "liga/core/text.hpp"

namespace liga::web {
namespace {

// Interfaces whose names start like this lead only to containers and virtual machines on this host.
constexpr std::array<std::string_view, 7> kVirtualInterfaces = {"docker", "br-", "veth",   "virbr",
                                                                "podman", "lxc", "vboxnet"};

bool means_this_machine(std::string_view host) {
  return host.empty() || host == "localhost" || host.ends_with(".localhost") || host.starts_with("127.") ||
         host == "0.0.0.0" || host == "[::1]" || host == "[::]";
}

// Returns the first IPv4 address of this machine on a network that is up.
std::optional<std::string> network_address() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const std::string_view name = each->ifa_name;
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING ||
        std::ranges::any_of(kVirtualInterfaces, [&](std::string_view start) { return name.starts_with(start); }))
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(), text.size());
    return text.data();
  }
  return std::nullopt;
}

}  // namespace

std::string path_to_root(const Request& request) {
  std::string root;
  for (std::size_t depth = request.ends_in_slash ? 0 : 1; depth < request.path.size(); ++depth) root += "../";
  return root.empty() ? "./" : root;
}

std::string current_path(const Request& request, const std::map<std::string, std::string>& changes) {
  std::vector<std::string> segments;
  std::ranges::transform(request.path, std::back_inserter(segments), percent_encode);
  std::map<std::string, std::string> query = changes;
  query.try_emplace("done", "");
  query.try_emplace("lang", "");
  query.insert(request.query.begin(), request.query.end());
  std::vector<std::string> pairs;
  for (const auto& [name, value] : query) {
    if (!value.empty()) pairs.push_back(percent_encode(name) + '=' + percent_encode(value));
  }
  return join(segments, "/") + (pairs.empty() ? "" : "?") + join(pairs, "&");
}

std::string site_url(const Call& call) {
  std::string url = call.configured("public_url");
  if (url.empty()) {
    const std::string_view host = call.request.header("host");
    url = fmt::format("{}://{}", call.is_secure() ? "https" : "http", host.empty() ? call.configured("listen") : host);
  }
  return url.ends_with('/') ? url : url + '/';
}

std::string public_prefix(const Call& call) { return replace_all(path_in(call.configured("public_url")), ";", "%3B"); }

std::optional<std::string> url_for_others(const Call& call) {
  if (!call.configured("public_url").empty()) return site_url(call);
  const std::string asked = ascii_lower(call.request.header("host"));
  const std::size_t colon = asked.ends_with(']') ? std::string::npos : asked.rfind(':');
  Address address = Address::parse(call.configured("listen"));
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
