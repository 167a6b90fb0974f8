#include "helper/landlock/socket_calls.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

namespace liga::sandbox::helper {
namespace {

constexpr std::size_t kMostSockets = 32;
constexpr int kMostConnections = 16;
constexpr std::uint16_t kFirstFreePort = 40000;

bool is_local(in_addr address) { return address.s_addr == INADDR_ANY || ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET; }

Answer tell_address(const Call& call, const auto& address) {
  socklen_t size = 0;
  if (!call.read(2, std::as_writable_bytes(std::span(&size, 1)))) return Answer::failure(EFAULT);
  const auto bytes = std::as_bytes(std::span(&address, 1)).first(std::min<std::size_t>(size, sizeof address));
  size = sizeof address;
  return call.write(1, bytes) && call.write(2, std::as_bytes(std::span(&size, 1))) ? Answer() : Answer::failure(EFAULT);
}

// These options change how a read or a write waits. The others tune TCP, and mean nothing here.
Answer set_option(const Call& call) {
  const int option = call.integer(2);
  const bool matters = option == SO_RCVTIMEO || option == SO_SNDTIMEO || option == SO_RCVLOWAT;
  return call.integer(1) == SOL_SOCKET && matters ? Answer::left_to_kernel() : Answer();
}

}  // namespace

SocketCalls::SocketCalls(const Request& request)
    : referee_{AF_INET, htons(request.plan.listen_port), {htonl(INADDR_LOOPBACK)}} {
  std::array<int, 2> ends{};
  request.require(SetupStep::network,
                  ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()));
  connections_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  request.send({InitReport::Kind::network}, std::array{theirs.get()});
}

Answer SocketCalls::answer(const Call& call) {
  if (call.number == SYS_socket) return make_socket(call);
  if (call.number == SYS_setsockopt) return set_option(call);
  struct stat status {};
  const std::string link = "/proc/" + std::to_string(call.thread) + "/fd/" + std::to_string(call.integer(0));
  if (::stat(link.c_str(), &status) != 0) return Answer::failure(EBADF);
  const auto socket = std::ranges::find(sockets_, status.st_ino, &Socket::inode);
  if (!S_ISSOCK(status.st_mode)) return Answer::failure(ENOTSOCK);
  // The program has made this socket as one of a pair, which has no name and is connected already.
  if (const bool is_question = call.number == SYS_getsockname || call.number == SYS_getpeername;
      socket == sockets_.end())
    return is_question ? tell_address(call, sa_family_t{AF_UNIX}) : Answer::failure(EISCONN);
  if (call.number == SYS_getsockname) return tell_address(call, socket->address);
  if (call.number == SYS_getpeername)
    return socket->other_end ? Answer::failure(ENOTCONN) : tell_address(call, referee_);

  sockaddr_in given{};
  if (call.integer(2) < static_cast<int>(sizeof given)) return Answer::failure(EINVAL);
  if (!call.read(1, std::as_writable_bytes(std::span(&given, 1)))) return Answer::failure(EFAULT);
  if (call.number == SYS_connect) return connect(*socket, given);
  if (socket->address.sin_port != 0) return Answer::failure(EINVAL);
  if (!is_local(given.sin_addr)) return Answer::failure(EADDRNOTAVAIL);
  socket->address = {AF_INET, given.sin_port, given.sin_addr};
  return {};
}

Answer SocketCalls::make_socket(const Call& call) {
  const int type = call.integer(1);
  if (call.integer(0) != AF_INET || (type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) != SOCK_STREAM)
    return Answer::failure(EACCES);
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | (type & SOCK_NONBLOCK), 0, ends.data()) != 0)
    return Answer::failure(errno);
  struct stat status {};
  ::fstat(ends[0], &status);
  ::fcntl(ends[1], F_SETFL, O_NONBLOCK);
  if (sockets_.size() == kMostSockets) sockets_.pop_front();
  sockets_.push_back({status.st_ino, Descriptor(ends[1])});
  return {.descriptor = Descriptor(ends[0]), .closes_on_exec = (type & SOCK_CLOEXEC) != 0};
}

Answer SocketCalls::connect(Socket& socket, const sockaddr_in& wanted) {
  if (!socket.other_end) return Answer::failure(EISCONN);
  if (wanted.sin_family != AF_INET) return Answer::failure(EAFNOSUPPORT);
  if (!is_local(wanted.sin_addr)) return Answer::failure(ENETUNREACH);
  const bool is_referee = wanted.sin_port == referee_.sin_port &&
                          (wanted.sin_addr.s_addr == referee_.sin_addr.s_addr || wanted.sin_addr.s_addr == INADDR_ANY);
  sockaddr_in own = socket.address;
  if (own.sin_addr.s_addr == INADDR_ANY) own.sin_addr = referee_.sin_addr;
  if (own.sin_port == 0) own.sin_port = htons(static_cast<std::uint16_t>(kFirstFreePort + connected_));
  if (!is_referee || connected_ == kMostConnections ||
      !send_message(connections_.get(), std::as_bytes(std::span(&own, 1)), std::array{socket.other_end.get()}))
    return Answer::failure(ECONNREFUSED);
  ++connected_;
  socket.address = own;
  socket.other_end.close();
  return {};
}

}  // namespace liga::sandbox::helper
