#include "liga/sandbox/loopback.hpp"

#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>

#include "liga/core/bytes.hpp"
#include "protocol/ancillary_data.hpp"

namespace liga::sandbox {
namespace {

constexpr const char* kAccepting = "accept a bot's connection";
// This is the offset of tcpi_bytes_received in the kernel's tcp_info. The C library's structure stops short of it.
constexpr std::size_t kBytesReceivedAt = 128;
// The kernel charges a Unix socket about a kilobyte for each unread write, however short, and caps this at its own
// most.
constexpr int kUnixSendBuffer = 4 * kMiB;
constexpr int kMostDiscardingReads = 8;

void set_option(const Descriptor& socket, int level, int option, int value = 1) {
  ::setsockopt(socket.get(), level, option, &value, sizeof value);
}

std::optional<std::uint64_t> bytes_received(std::span<const char> attributes) {
  for (rtattr header{}; attributes.size() >= sizeof header;) {
    std::memcpy(&header, attributes.data(), sizeof header);
    if (header.rta_len < sizeof header || header.rta_len > attributes.size()) break;
    if (std::uint64_t bytes = 0;
        header.rta_type == INET_DIAG_INFO && header.rta_len >= sizeof header + kBytesReceivedAt + sizeof bytes) {
      std::memcpy(&bytes, &attributes[sizeof header + kBytesReceivedAt], sizeof bytes);
      return bytes;
    }
    attributes = attributes.subspan(std::min<std::size_t>(RTA_ALIGN(header.rta_len), attributes.size()));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Loopback::Connection> Loopback::accept() {
  Connection connection;
  if (is_tcp_) {
    socklen_t size = sizeof connection.peer;
    connection.socket = Descriptor(
        ::accept4(listener_.get(), reinterpret_cast<sockaddr*>(&connection.peer), &size, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (!connection.socket && (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS))
      throw_host_error(kAccepting, errno);
  } else {
    AncillaryData message = receive_message(listener_.get(), std::as_writable_bytes(std::span(&connection.peer, 1)));
    if (message.truncated) throw_host_error(kAccepting, EMFILE);
    connection.socket = std::move(message.descriptors[0]);
  }
  if (!connection.socket) return std::nullopt;
  is_tcp_ ? set_option(connection.socket, IPPROTO_TCP, TCP_NODELAY)
          : set_option(connection.socket, SOL_SOCKET, SO_SNDBUF, kUnixSendBuffer);
  return connection;
}

std::optional<bool> Loopback::has_read_all(const Connection& connection, std::uint64_t written) const {
  if (int unread = 0; !is_tcp_)
    return ::ioctl(connection.socket.get(), SIOCOUTQ, &unread) == 0 ? std::optional(unread == 0) : std::nullopt;
  struct {
    nlmsghdr header;
    inet_diag_req_v2 request;
  } question{{sizeof question, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST},
             {AF_INET, IPPROTO_TCP, 1U << (INET_DIAG_INFO - 1), 0, ~0U}};
  question.request.id = {connection.peer.sin_port,
                         htons(static_cast<std::uint16_t>(port_)),
                         {connection.peer.sin_addr.s_addr},
                         {htonl(INADDR_LOOPBACK)},
                         0,
                         {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
  struct {
    nlmsghdr header;
    inet_diag_msg socket;
    std::array<char, 2048> attributes;
  } answer;
  constexpr auto kFixed = static_cast<ssize_t>(sizeof answer - sizeof answer.attributes);
  if (::send(diagnostics_.get(), &question, sizeof question, 0) < 0) return std::nullopt;
  const ssize_t size = ::recv(diagnostics_.get(), &answer, sizeof answer, 0);
  if (size < kFixed || answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return std::nullopt;
  // An empty queue may also mean that the bytes are still on their way.
  const auto received = bytes_received(std::span(answer.attributes).first(size - kFixed));
  return answer.socket.idiag_rqueue == 0 && received.value_or(written) >= written;
}

void Loopback::discard_input(const Connection& connection) const {
  if (is_tcp_) {
    if (::recv(connection.socket.get(), nullptr, 16 * kMiB, MSG_TRUNC) > 0) acknowledge(connection);
    return;
  }
  std::array<char, 64 * kKiB> dropped;
  for (int reads = 0; reads < kMostDiscardingReads; ++reads) {
    if (::recv(connection.socket.get(), dropped.data(), dropped.size(), 0) < std::ssize(dropped)) return;
  }
}

void Loopback::acknowledge(const Connection& connection) const {
  if (is_tcp_) set_option(connection.socket, IPPROTO_TCP, TCP_QUICKACK);
}

}  // namespace liga::sandbox
