#include <linux/netlink.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "helper.hpp"

namespace liga::sandbox::helper {

// A socket stays in the namespace where it was made, whoever holds it.
void open_network(const Request& request) {
  const Descriptor listener(
      request.require(SetupStep::network, ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)));
  ifreq device{{"lo"}};
  device.ifr_flags = IFF_UP;
  request.require(SetupStep::network, ::ioctl(listener.get(), SIOCSIFFLAGS, &device));
  const sockaddr_in address{AF_INET, htons(request.plan.listen_port), {htonl(INADDR_LOOPBACK)}};
  request.require(SetupStep::network,
                  ::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address));
  request.require(SetupStep::network, ::listen(listener.get(), 4));

  const Descriptor diagnostics(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG));
  const std::array both{listener.get(), diagnostics.get()};
  request.send({HelperReport::Kind::network}, std::span(both).first(diagnostics ? 2 : 1));
}

}  // namespace liga::sandbox::helper
