#include <fcntl.h>
#include <linux/netlink.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdlib>

#include "helper/confiner.hpp"
#include "helper/namespaces/root.hpp"

namespace liga::sandbox::helper {
namespace {

// Confines trees in the namespaces that init was cloned into. Init is the first process of the pid namespace.
class NamespaceConfiner final : public Confiner {
 public:
  explicit NamespaceConfiner(const Request& request)
      : request_(request), last_id_(::open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC)) {}

  void shed_privileges() override { request_.plan.users == 0 ? map_user() : choose_user(); }

  void hide_files() override {
    enter_own_root(request_, user_);
    request_.require(SetupStep::namespaces, ::sethostname("liga", 4));
  }

  // A socket stays in the namespace where it was made, whoever holds it.
  void open_network() override {
    const Descriptor listener(
        request_.require(SetupStep::network, ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)));
    ifreq device{{"lo"}};
    device.ifr_flags = IFF_UP;
    request_.require(SetupStep::network, ::ioctl(listener.get(), SIOCSIFFLAGS, &device));
    const sockaddr_in address{AF_INET, htons(request_.plan.listen_port), {htonl(INADDR_LOOPBACK)}};
    request_.require(SetupStep::network,
                     ::bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address));
    request_.require(SetupStep::network, ::listen(listener.get(), 4));

    const Descriptor diagnostics(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG));
    const std::array both{listener.get(), diagnostics.get()};
    request_.send({InitReport::Kind::network}, std::span(both).first(diagnostics ? 2 : 1));
  }

  // These are raw system calls, because the C library's wrappers would change the user of init's first thread too.
  void confine_launcher() override {
    if (user_ == 0) return;
    request_.require(SetupStep::user, ::syscall(SYS_setresgid, user_, user_, user_));
    request_.require(SetupStep::user, ::syscall(SYS_setgroups, 0, nullptr));
    request_.require(SetupStep::user, ::syscall(SYS_setresuid, user_, user_, user_));
  }

  int gather_tree(pid_t /*program*/) override { return 0; }

  // From the first process of a pid namespace, this reaches all the others in it.
  void signal_tree(pid_t /*program*/, int signal) override {
    if (::getpid() == 1) ::kill(-1, signal);
  }

  // The next program's id would tell how many threads the last one had started. Init's two threads have ids 1 and 2.
  bool clear_traces() override {
    const Plan& plan = request_.plan;
    if (::pwrite(last_id_.get(), "2", 1, 0) != 1) return false;
    return plan.root == Root::empty || (::umount2(plan.scratch.inside.c_str(), MNT_DETACH) == 0 &&
                                        mount_scratch(plan, plan.scratch.inside, user_) == 0);
  }

  [[nodiscard]] uid_t scratch_owner() const override { return user_; }

 private:
  // No two live trees share a user, since no two live inits share a process id on the host.
  void choose_user() {
    std::array<char, 16> id{};
    request_.require(SetupStep::user, ::readlink("/proc/self", id.data(), id.size() - 1));
    user_ = request_.plan.first_user + static_cast<uid_t>(std::strtoul(id.data(), nullptr, 10) % request_.plan.users);
  }

  // Files cannot be made, nor a process id sent, by a user that the namespace does not know.
  void map_user() const {
    const auto put = [&](const char* path, const std::string& text) {
      const Descriptor file(request_.require(SetupStep::user_map, ::open(path, O_WRONLY | O_CLOEXEC)));
      request_.require(SetupStep::user_map, ::write(file.get(), text.data(), text.size()));
    };
    // The user is not mapped to 0, so that the program loses the namespace's capabilities when it is executed.
    put("/proc/self/uid_map", "1000 " + std::to_string(request_.outer_user) + " 1");
    put("/proc/self/setgroups", "deny");
    put("/proc/self/gid_map", "1000 " + std::to_string(request_.outer_group) + " 1");
  }

  const Request& request_;
  Descriptor last_id_;  // sets the last process id that was given out in the writer's pid namespace
  uid_t user_ = 0;      // 0 in a user namespace
};

}  // namespace

std::unique_ptr<Confiner> confine_by_namespaces(const Request& request) {
  return std::make_unique<NamespaceConfiner>(request);
}

}  // namespace liga::sandbox::helper
