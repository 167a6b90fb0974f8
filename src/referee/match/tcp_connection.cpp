#include "match/tcp_connection.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <linux/inet_diag.h>
#include <linux/rtnetlink.h>
#include <linux/sock_diag.h>
#include <sys/socket.h>

#include <cstring>

#include "liga/core/error.hpp"

namespace liga::referee {
namespace {

constexpr int kMostReads = 8;
// This is the offset of tcpi_bytes_received in the kernel's tcp_info. The C library's structure stops short of it.
constexpr std::size_t kBytesReceivedAt = 128;

void switch_on(const Descriptor& socket, int option) {
  const int yes = 1;
  ::setsockopt(socket.get(), IPPROTO_TCP, option, &yes, sizeof yes);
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

TcpConnection::TcpConnection(EventLoop& loop, sandbox::ProcessTree& tree, const games::Tcp& tcp,
                             const games::Tcp::Client& client)
    : tree_(tree), tcp_(tcp), client_(client), listener_watch_(loop), socket_watch_(loop) {}

void TcpConnection::accept() {
  sockaddr_in peer{};
  socklen_t size = sizeof peer;
  Descriptor socket(
      ::accept4(tree_.listener.get(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket && (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS))
    throw_host_error("accept a bot's connection", errno);
  if (!socket) return;
  std::array<char, INET_ADDRSTRLEN> host{};
  ::inet_ntop(AF_INET, &peer.sin_addr, host.data(), host.size());
  if (host.data() != client_.host || ntohs(peer.sin_port) != client_.port) {
    rejected_peer_ = fmt::format("{}:{}", host.data(), ntohs(peer.sin_port));
    rejected_socket_ = std::move(socket);
    return;
  }
  socket_ = std::move(socket);
  switch_on(socket_, TCP_NODELAY);
  stage_ = Stage::open;
  listener_watch_.stop();
  tree_.listener.close();
}

std::optional<std::string> TcpConnection::read() {
  if (stage_ == Stage::awaited) accept();
  std::string bytes;
  for (int reads = 0; stage_ == Stage::open && reads < kMostReads; ++reads) {
    bytes.resize(tcp_.longest_read);
    const ssize_t size = ::recv(socket_.get(), bytes.data(), bytes.size(), 0);
    if (size < 0 && errno == EAGAIN) break;
    if (size <= 0) close();
    bytes.resize(std::max<ssize_t>(size, 0));
    if (bytes.find_first_not_of(std::string_view(" \t\r\n\0", 5)) != std::string::npos) return bytes;
    // The bot's own system may be holding the real answer back until these bytes are acknowledged.
    if (size > 0) switch_on(socket_, TCP_QUICKACK);
  }
  return std::nullopt;
}

void TcpConnection::discard_input() {
  if (stage_ == Stage::open && ::recv(socket_.get(), nullptr, 16 * kMiB, MSG_TRUNC) > 0)
    switch_on(socket_, TCP_QUICKACK);
}

void TcpConnection::write(std::string_view block) {
  if (stage_ != Stage::open) return;
  if (::send(socket_.get(), block.data(), block.size(), MSG_NOSIGNAL) != std::ssize(block)) close();
  written_ += block.size();
  is_known_read_ = false;
}

std::optional<bool> TcpConnection::has_read_all() {
  if (is_known_read_ || stage_ != Stage::open) return true;
  struct {
    nlmsghdr header;
    inet_diag_req_v2 request;
  } question{{sizeof question, SOCK_DIAG_BY_FAMILY, NLM_F_REQUEST},
             {AF_INET, IPPROTO_TCP, 1U << (INET_DIAG_INFO - 1), 0, ~0U}};
  question.request.id = {htons(static_cast<std::uint16_t>(client_.port)),
                         htons(static_cast<std::uint16_t>(tcp_.port)),
                         {::inet_addr(client_.host.c_str())},
                         {htonl(INADDR_LOOPBACK)},
                         0,
                         {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
  struct {
    nlmsghdr header;
    inet_diag_msg socket;
    std::array<char, 2048> attributes;
  } answer;
  constexpr auto kFixed = static_cast<ssize_t>(sizeof answer - sizeof answer.attributes);
  if (::send(tree_.diagnostics.get(), &question, sizeof question, 0) < 0) return std::nullopt;
  const ssize_t size = ::recv(tree_.diagnostics.get(), &answer, sizeof answer, 0);
  if (size < kFixed || answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return std::nullopt;
  // An empty queue may also mean that the bytes are still on their way.
  const auto received = bytes_received(std::span(answer.attributes).first(size - kFixed));
  return is_known_read_ = answer.socket.idiag_rqueue == 0 && received.value_or(written_) >= written_;
}

void TcpConnection::listen() {
  DescriptorWatch& watch = stage_ == Stage::awaited ? listener_watch_ : socket_watch_;
  watch.take();
  if (stage_ != Stage::closed) watch.arm(stage_ == Stage::awaited ? tree_.listener.get() : socket_.get());
}

void TcpConnection::close() {
  listener_watch_.stop();
  socket_watch_.stop();
  socket_.close();
  stage_ = Stage::closed;
}

}  // namespace liga::referee
