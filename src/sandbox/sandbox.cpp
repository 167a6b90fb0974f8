#include "liga/sandbox/sandbox.hpp"

#include <fcntl.h>
#include <sys/socket.h>

#include <array>

#include "cgroup.hpp"
#include "helper_process.hpp"
#include "liga/core/assert.hpp"
#include "planning.hpp"
#include "syscall_filter.hpp"

namespace liga::sandbox {
namespace {

constexpr const char* kAction = "start a program";

enum class Flow { to_tree, from_tree };

// Returns the tree's end of a new pipe, which blocks. Liga's end does not block, and is left in `ours`.
Descriptor make_pipe(Flow flow, Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_host_error(kAction, errno);
  if (flow == Flow::to_tree) std::swap(ends[0], ends[1]);
  ours = Descriptor(ends[0]);
  ::fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  return Descriptor(ends[1]);
}

Descriptor make_control(Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_host_error(kAction, errno);
  ours = Descriptor(ends[0]);
  const int yes = 1;
  ::setsockopt(ours.get(), SOL_SOCKET, SO_PASSCRED, &yes, sizeof yes);
  return Descriptor(ends[1]);
}

}  // namespace

Sandbox::Sandbox(Protection protection) : protection_(protection) {}

Sandbox::~Sandbox() = default;

void Sandbox::pin_to(int core) {
  if (helper_ && core_ != core) helper_->pin_to(core);
  core_ = core;
}

std::unique_ptr<ProcessTree> Sandbox::start(const Job& job) {
  LIGA_ASSERT(!job.command.empty());
  std::unique_ptr<ProcessTree> tree(new ProcessTree());
  tree->limits_ = job.resources;

  Plan plan;
  if (protection_ == Protection::on && !job.is_trusted) {
    const Profile& profile = profile_named(job.profile);
    plan = plan_sandboxed(job, profile);
    tree->filter_ = SyscallFilter::of(profile, job.resources.memory);
    plan.filter = tree->filter_->code();
    plan.fatal_rules = tree->filter_->fatal_rules();
    tree->awaits_scratch_ = plan.hand_back_scratch;
    tree->awaits_network_ = plan.listen_port != 0;
    if (profile.forks) tree->shape_ = Meter::Shape::many_processes;
    if (const auto& parent = delegated_cgroup()) tree->cgroup_ = std::make_unique<Cgroup>(*parent, job.resources);
  } else {
    tree->host_scratch_ = std::make_unique<TemporaryFolder>();
    tree->scratch_ = open_file(tree->host_scratch_->path(), O_RDONLY | O_DIRECTORY);
    plan = plan_unprotected(job, tree->host_scratch_->path());
    tree->shape_ = Meter::Shape::many_processes;
  }

  tree->program_ = expand(job.command.front(), job.files, plan.scratch);
  for (const Plan::Path& bind : plan.binds) tree->bind_sources_.push_back(bind.source);

  const std::array<Descriptor, kCgroup> theirs = {
      make_pipe(Flow::to_tree, tree->input), make_pipe(Flow::from_tree, tree->output),
      make_pipe(Flow::from_tree, tree->errors), make_control(tree->control_),
      open_file(plan.root == Root::empty ? fs::path(tree->program_) : job.files, O_PATH)};
  std::vector<int> passed;
  passed.reserve(kMostPassed);
  for (const Descriptor& descriptor : theirs) passed.push_back(descriptor.get());
  if (job.listen_port != 0) {
    if (plan.listen_port == 0) throw HostError(Message{"sandbox.needed"});
    passed[kOutput] = passed[kErrors];
    tree->output.close();
  }
  if (tree->cgroup_) passed.push_back(tree->cgroup_->descriptor());

  if (helper_ && helper_->send(plan, passed)) return tree;
  helper_ = std::make_unique<HelperProcess>();
  if (core_) helper_->pin_to(*core_);
  if (!helper_->send(plan, passed)) throw HostError(Message{"sandbox.helper_died"});
  return tree;
}

void expect_hidden(const fs::path& secret, const std::vector<fs::path>& also_shown) {
  std::vector<fs::path> shown = also_shown;
  for (const auto& [name, profile] : profiles()) shown.insert(shown.end(), profile.shown.begin(), profile.shown.end());
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(secret, error), error);
  for (const fs::path& folder : shown) {
    const fs::path real_folder = fs::canonical(folder, error);
    if (error || !is_within(real, real_folder)) continue;
    throw Refusal(Message{"sandbox.secret_shown", {{"path", secret.string()}, {"folder", folder.string()}}});
  }
}

}  // namespace liga::sandbox
