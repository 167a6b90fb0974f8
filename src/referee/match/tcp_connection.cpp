#include "match/tcp_connection.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

namespace liga::referee {
namespace {

constexpr int kMostReads = 8;

}  // namespace

TcpConnection::TcpConnection(EventLoop& loop, sandbox::ProcessTree& tree, const games::TcpTransport& tcp,
                             const games::TcpTransport::Client& client)
    : tree_(tree), tcp_(tcp), client_(client), listener_watch_(loop), socket_watch_(loop) {}

void TcpConnection::accept() {
  std::optional<sandbox::Loopback::Connection> offered = tree_.loopback->accept();
  if (!offered) return;
  std::array<char, INET_ADDRSTRLEN> host{};
  ::inet_ntop(AF_INET, &offered->peer.sin_addr, host.data(), host.size());
  if (const int port = ntohs(offered->peer.sin_port); host.data() != client_.host || port != client_.port) {
    rejected_peer_ = fmt::format("{}:{}", host.data(), port);
    rejected_socket_ = std::move(offered->socket);
    return;
  }
  connection_ = std::move(*offered);
  stage_ = Stage::open;
  listener_watch_.stop();
  tree_.loopback->stop_listening();
}

std::optional<std::string> TcpConnection::read() {
  if (stage_ == Stage::awaited) accept();
  std::string bytes;
  for (int reads = 0; stage_ == Stage::open && reads < kMostReads; ++reads) {
    bytes.resize(tcp_.longest_read);
    const ssize_t size = ::recv(connection_.socket.get(), bytes.data(), bytes.size(), 0);
    if (size < 0 && errno == EAGAIN) break;
    if (size <= 0) close();
    bytes.resize(std::max<ssize_t>(size, 0));
    if (bytes.find_first_not_of(std::string_view(" \t\r\n\0", 5)) != std::string::npos) return bytes;
    if (size > 0) tree_.loopback->acknowledge(connection_);
  }
  return std::nullopt;
}

void TcpConnection::discard_input() {
  if (stage_ == Stage::open) tree_.loopback->discard_input(connection_);
}

void TcpConnection::write(std::string_view block) {
  if (stage_ != Stage::open) return;
  if (::send(connection_.socket.get(), block.data(), block.size(), MSG_NOSIGNAL) != std::ssize(block)) close();
  written_ += block.size();
  is_known_read_ = false;
}

std::optional<bool> TcpConnection::has_read_all() {
  if (is_known_read_ || stage_ != Stage::open) return true;
  const std::optional<bool> has_read = tree_.loopback->has_read_all(connection_, written_);
  is_known_read_ = has_read.value_or(false);
  return has_read;
}

void TcpConnection::listen() {
  DescriptorWatch& watch = stage_ == Stage::awaited ? listener_watch_ : socket_watch_;
  watch.take();
  if (stage_ != Stage::closed)
    watch.arm(stage_ == Stage::awaited ? tree_.loopback->events() : connection_.socket.get());
}

void TcpConnection::close() {
  listener_watch_.stop();
  socket_watch_.stop();
  connection_.socket.close();
  stage_ = Stage::closed;
}

}  // namespace liga::referee
