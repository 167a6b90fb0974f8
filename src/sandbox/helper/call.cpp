#include "helper/call.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#include <algorithm>
#include <climits>

namespace liga::sandbox::helper {
namespace {

constexpr std::uint64_t kSmallestPage = 4096;

bool transfer(decltype(::process_vm_readv) direction, pid_t thread, std::uint64_t address, const void* own,
              std::size_t size) {
  const iovec local{const_cast<void*>(own), size};
  const iovec remote{reinterpret_cast<void*>(address), size};
  return direction(thread, &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size);
}

}  // namespace

bool Call::read(std::size_t argument, std::span<std::byte> bytes) const {
  return transfer(::process_vm_readv, thread, arguments[argument], bytes.data(), bytes.size());
}

bool Call::write(std::size_t argument, std::span<const std::byte> bytes) const {
  return transfer(::process_vm_writev, thread, arguments[argument], bytes.data(), bytes.size());
}

// It reads a page at a time, because the page after a path's end may not be mapped.
std::optional<std::string> Call::read_path(std::size_t argument) const {
  std::string path;
  std::array<char, kSmallestPage> piece;
  for (std::uint64_t address = arguments[argument]; path.size() < PATH_MAX;) {
    const std::size_t size = kSmallestPage - address % kSmallestPage;
    if (!transfer(::process_vm_readv, thread, address, piece.data(), size)) break;
    const std::size_t length = std::string_view(piece.data(), size).find('\0');
    path.append(piece.data(), std::min(length, size));
    if (length < size) return path;
    address += size;
  }
  return std::nullopt;
}

std::optional<Call> receive_call(const Descriptor& listener) {
  seccomp_notif notification{};
  if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &notification) != 0) return std::nullopt;
  Call call{notification.id, static_cast<pid_t>(notification.pid), notification.data.nr};
  std::ranges::copy(notification.data.args, call.arguments.begin());
  return call;
}

void send_answer(const Descriptor& listener, const Call& call, const Answer& answer) {
  seccomp_notif_resp response{.id = call.id, .val = answer.value, .error = -answer.error};
  if (answer.is_left_to_kernel) response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  if (answer.descriptor) {
    seccomp_notif_addfd gift{.id = call.id,
                             .flags = SECCOMP_ADDFD_FLAG_SEND,
                             .srcfd = static_cast<std::uint32_t>(answer.descriptor.get()),
                             .newfd_flags = answer.closes_on_exec ? O_CLOEXEC : 0U};
    if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift) >= 0) return;
    response.error = -errno;
  }
  ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace liga::sandbox::helper
