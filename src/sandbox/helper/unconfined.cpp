#include <sys/stat.h>

#include <csignal>

#include "helper/confiner.hpp"
#include "helper/process_group.hpp"

namespace liga::sandbox::helper {
namespace {

// Serves `--sandbox off`. The tree is held together so that it can be killed, and nothing is hidden from it.
class Unconfined final : public Confiner {
 public:
  explicit Unconfined(const Request& request) : request_(request), group_(request) {}

  void shed_privileges() override {}
  void hide_files() override {
    request_.require(SetupStep::scratch, ::mkdir(request_.plan.scratch.source.c_str(), 0700));
  }
  void open_network() override {}
  void confine_launcher() override {}
  int gather_tree(pid_t program) override { return group_.make_leader(program); }

  // Nothing keeps a process from leaving the group, so the kill also goes to each descendant.
  void signal_tree(pid_t program, int signal) override {
    if (program != 0) ::kill(-program, signal);
    if (signal != SIGKILL) return;
    for (const pid_t process : find_descendants().processes) ::kill(process, SIGKILL);
  }

  bool clear_traces() override { return false; }

 private:
  const Request& request_;
  ProcessGroup group_;
};

}  // namespace

std::unique_ptr<Confiner> leave_unconfined(const Request& request) { return std::make_unique<Unconfined>(request); }

}  // namespace liga::sandbox::helper
