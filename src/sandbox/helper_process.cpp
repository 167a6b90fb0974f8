#include "helper_process.hpp"

// Boost.Process 1.81 uses these without including them.
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>
// These must come after the headers above.
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>

#include "liga/core/files.hpp"
#include "protocol/ancillary_data.hpp"

namespace liga::sandbox {
namespace {

constexpr const char* kStartingHelper = "start the sandbox's helper";
constexpr unsigned kMemoryFileExec = 0x10;  // MFD_EXEC, which Linux 6.3 brought

// The launcher renumbers descriptors, and must not overwrite one that it has yet to move.
Descriptor above_targets(const Descriptor& descriptor) {
  Descriptor copy(::fcntl(descriptor.get(), F_DUPFD_CLOEXEC, kImage + 1));
  if (!copy) throw_host_error(kStartingHelper, errno);
  return copy;
}

Descriptor make_executable() {
  Descriptor file(::memfd_create("liga-helper", MFD_CLOEXEC | kMemoryFileExec));
  if (!file && errno == EINVAL) file = Descriptor(::memfd_create("liga-helper", MFD_CLOEXEC));
  if (!file && errno == EACCES) throw HostError(Message{"sandbox.memfd"});
  if (!file) throw_host_error(kStartingHelper, errno);
  write_all(file.get(), helper_image().front().content, "the sandbox's helper");
  return above_targets(open_file("/proc/self/fd/" + std::to_string(file.get()), O_RDONLY));
}

int helper_executable() {
  static const Descriptor file = make_executable();
  return file.get();
}

void check_spawn(int error) {
  if (error != 0) throw_host_error(kStartingHelper, error);
}

void arrange_descriptors(posix_spawn_file_actions_t& actions, const Descriptor& requests) {
  check_spawn(::posix_spawn_file_actions_adddup2(&actions, requests.get(), kRequests));
  check_spawn(::posix_spawn_file_actions_adddup2(&actions, helper_executable(), kImage));
  check_spawn(::posix_spawn_file_actions_addclosefrom_np(&actions, kImage + 1));
  for (const int stream : {0, 1, 2})
    check_spawn(::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0));
}

// The helper also gets a process group of its own, so that Ctrl-C reaches Liga alone.
void reset_signals(posix_spawnattr_t& attributes) {
  sigset_t signals;
  sigemptyset(&signals);
  check_spawn(::posix_spawnattr_setsigmask(&attributes, &signals));
  sigfillset(&signals);
  check_spawn(::posix_spawnattr_setsigdefault(&attributes, &signals));
  constexpr short kFlags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP;
  check_spawn(::posix_spawnattr_setflags(&attributes, kFlags));
}

// Replaces Boost.Process's own launchers, which leak descriptors and run Asio's fork hooks in a threaded program.
boost::process::v2::process spawn_helper(boost::asio::io_context& context, const Descriptor& requests) {
  posix_spawn_file_actions_t actions{};
  ::posix_spawn_file_actions_init(&actions);
  const std::shared_ptr<void> actions_owner(&actions, ::posix_spawn_file_actions_destroy);
  arrange_descriptors(actions, requests);
  posix_spawnattr_t attributes{};
  ::posix_spawnattr_init(&attributes);
  const std::shared_ptr<void> attributes_owner(&attributes, ::posix_spawnattr_destroy);
  reset_signals(attributes);

  const std::string path = "/proc/self/fd/" + std::to_string(kImage);
  std::string name = "liga-helper";
  const std::array<char*, 2> command = {name.data(), nullptr};
  pid_t child = 0;
  check_spawn(::posix_spawn(&child, path.c_str(), &actions, &attributes, command.data(), &command[1]));
  try {
    return boost::process::v2::process(context.get_executor(), child);
  } catch (const boost::system::system_error&) {
    const int cause = errno;
    ::kill(child, SIGKILL);
    ::waitpid(child, nullptr, 0);
    throw_host_error(kStartingHelper, cause);
  }
}

bool send_unless_gone(const Descriptor& socket, std::span<const std::byte> message, std::span<const int> descriptors) {
  if (send_message(socket.get(), message, descriptors)) return true;
  if (errno != EPIPE && errno != ECONNRESET)
    throw_host_error("start a program", errno == ETOOMANYREFS ? EMFILE : errno);
  return false;
}

}  // namespace

struct HelperProcess::Process {
  boost::asio::io_context context{1};
  boost::process::v2::process child;

  explicit Process(const Descriptor& requests) : child(spawn_helper(context, requests)) {}
};

HelperProcess::HelperProcess() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_host_error(kStartingHelper, errno);
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  process_ = std::make_unique<Process>(above_targets(theirs));
}

HelperProcess::~HelperProcess() {
  socket_.close();
  boost::system::error_code ignored;
  process_->child.wait(ignored);
}

bool HelperProcess::send(const Plan& plan, std::span<const int> passed) const {
  const std::string message = encode(plan);
  if (message.size() > kLargestPlan) throw_host_error("start a program", E2BIG);
  return send_unless_gone(socket_, std::as_bytes(std::span(message)), passed);
}

void HelperProcess::pin_to(int core) const {
  cpu_set_t only{};
  CPU_SET(core, &only);
  ::sched_setaffinity(process_->child.id(), sizeof only, &only);
}

Descriptor make_control_socket(Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_host_error("start a program", errno);
  ours = Descriptor(ends[0]);
  const int yes = 1;
  ::setsockopt(ours.get(), SOL_SOCKET, SO_PASSCRED, &yes, sizeof yes);
  return Descriptor(ends[1]);
}

bool send_command(const Descriptor& control, InitCommand command) {
  return send_unless_gone(control, std::as_bytes(std::span(&command, 1)), {});
}

bool send_start(const Descriptor& control, std::uint32_t seed, std::span<const int> descriptors) {
  const StartMessage message{.seed = seed};
  return send_unless_gone(control, std::as_bytes(std::span(&message, 1)), descriptors);
}

}  // namespace liga::sandbox
