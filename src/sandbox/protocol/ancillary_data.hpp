#pragma once

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <span>

#include "liga/core/descriptor.hpp"
#include "protocol/init_messages.hpp"

// These functions pass descriptors or a process id over a Unix socket. They are inline so that the helper can use them.
namespace liga::sandbox {

// Holds what arrived with a message, and owns the descriptors.
struct AncillaryData {
  ssize_t size = 0;        // the message's size: 0 at the socket's end, and negative with errno set
  bool truncated = false;  // the receiver had no room for every descriptor
  pid_t process = 0;       // the process id, as the receiver's namespace numbers it
  std::size_t count = 0;
  std::array<Descriptor, kMostPassed> descriptors;
};

namespace detail {

struct alignas(cmsghdr) Attachments {
  std::array<char, CMSG_SPACE(sizeof(int) * kMostPassed) + CMSG_SPACE(sizeof(ucred))> bytes{};
};

inline bool send_attached(int socket, std::span<const std::byte> message, int type,
                          std::span<const std::byte> attached) {
  iovec part{const_cast<std::byte*>(message.data()), message.size()};
  Attachments space;
  msghdr header{.msg_iov = &part, .msg_iovlen = 1};
  if (!attached.empty()) {
    header.msg_control = space.bytes.data();
    header.msg_controllen = CMSG_SPACE(attached.size());
    cmsghdr* first = CMSG_FIRSTHDR(&header);
    *first = {.cmsg_len = CMSG_LEN(attached.size()), .cmsg_level = SOL_SOCKET, .cmsg_type = type};
    std::memcpy(CMSG_DATA(first), attached.data(), attached.size());
  }
  return TEMP_FAILURE_RETRY(::sendmsg(socket, &header, MSG_NOSIGNAL)) >= 0;
}

}  // namespace detail

// Both sending functions return false on failure, with errno set.
inline bool send_message(int socket, std::span<const std::byte> message, std::span<const int> descriptors = {}) {
  return detail::send_attached(socket, message, SCM_RIGHTS, std::as_bytes(descriptors));
}

// Only the init of a pid namespace may name another process than itself.
inline bool send_message_about(int socket, std::span<const std::byte> message, pid_t process) {
  const ucred credentials{process, ::getuid(), ::getgid()};
  return detail::send_attached(socket, message, SCM_CREDENTIALS, std::as_bytes(std::span(&credentials, 1)));
}

inline AncillaryData receive_message(int socket, std::span<std::byte> message, int flags = 0) {
  iovec part{message.data(), message.size()};
  detail::Attachments space;
  msghdr header{
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = space.bytes.data(), .msg_controllen = space.bytes.size()};
  AncillaryData ancillary;
  // A peer that exits with a message unread causes one ECONNRESET, and its own last message comes after that.
  do {
    ancillary.size = ::recvmsg(socket, &header, flags | MSG_CMSG_CLOEXEC);
  } while (ancillary.size < 0 && (errno == EINTR || errno == ECONNRESET));
  if (ancillary.size <= 0) return ancillary;
  ancillary.truncated = (header.msg_flags & MSG_CTRUNC) != 0;
  for (cmsghdr* item = CMSG_FIRSTHDR(&header); item != nullptr; item = CMSG_NXTHDR(&header, item)) {
    if (item->cmsg_type == SCM_CREDENTIALS) {
      std::memcpy(&ancillary.process, CMSG_DATA(item), sizeof ancillary.process);
      continue;
    }
    for (std::size_t at = 0; CMSG_LEN(at) < item->cmsg_len && ancillary.count < kMostPassed; at += sizeof(int)) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(item) + at, sizeof number);
      ancillary.descriptors[ancillary.count++] = Descriptor(number);
    }
  }
  return ancillary;
}

}  // namespace liga::sandbox
