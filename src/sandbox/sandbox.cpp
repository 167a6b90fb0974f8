#include "liga/sandbox/sandbox.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "helper_process.hpp"
#include "host_choice.hpp"
#include "init_pool.hpp"
#include "liga/core/assert.hpp"
#include "planning.hpp"

namespace liga::sandbox {
namespace {

enum class Flow { to_tree, from_tree };

// Returns the tree's end of a new pipe, which blocks. Liga's end does not block, and is left in `ours`.
Descriptor make_pipe(Flow flow, Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_host_error("start a program", errno);
  if (flow == Flow::to_tree) std::swap(ends[0], ends[1]);
  ours = Descriptor(ends[0]);
  ::fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  return Descriptor(ends[1]);
}

const Profile& profile_for(const Job& job, Confinement confinement) {
  static const Profile unconfined{.root = Root::own, .forks = true};
  return confinement == Confinement::none ? unconfined : profile_named(job.profile);
}

// An init holds on to the folder of the program's files, so the key tells it from a later folder at the same path.
std::string key_for(const Job& job, const Plan& plan) {
  std::string key = encode(plan);
  put_text(key, job.profile);
  put_number(key, job.resources.memory);
  if (struct stat status{}; !plan.binds.empty() && ::stat(job.files.c_str(), &status) == 0)
    put_number(key, status.st_ino);
  return key;
}

}  // namespace

Sandbox::Sandbox(Protection protection) : protection_(protection), pool_(std::make_unique<InitPool>()) {}

Sandbox::~Sandbox() = default;

Confinement Sandbox::confinement() {
  if (protection_ == Protection::off) return Confinement::none;
  if (!confinement_) {
    // This moves Liga into a cgroup of its own, which must come before the helper starts.
    delegated_cgroup();
    confinement_ = choose_for_host(std::bind_front(&Sandbox::send_to_helper, this)).confinement;
  }
  return *confinement_;
}

void Sandbox::pin_to(int core) {
  if (std::exchange(core_, core) == core) return;
  pool_->clear();
  if (helper_) helper_->pin_to(core);
}

std::unique_ptr<ProcessTree> Sandbox::start(const Job& job) {
  LIGA_ASSERT(!job.command.empty());
  const Confinement chosen = job.is_trusted ? Confinement::none : confinement();
  const Profile& profile = profile_for(job, chosen);
  if (job.listen_port != 0 && (chosen == Confinement::none || profile.root == Root::empty))
    throw HostError(Message{"sandbox.needed"});

  std::unique_ptr<ProcessTree> tree(new ProcessTree(*pool_, job));
  tree->shape_ = profile.forks ? Meter::Shape::many_processes : Meter::Shape::one_process;
  std::array<Descriptor, kMostPassed> theirs = {make_pipe(Flow::to_tree, tree->input),
                                                make_pipe(Flow::from_tree, tree->output),
                                                make_pipe(Flow::from_tree, tree->errors)};
  std::vector<int> passed = {theirs[kInput].get(), theirs[kOutput].get(), theirs[kErrors].get()};
  if (profile.root == Root::empty) {
    theirs[kExecutable] = open_file(expand(job.command.front(), job.files, {}), O_PATH);
    passed.push_back(theirs[kExecutable].get());
  }
  if (job.listen_port != 0) {
    passed[kOutput] = passed[kErrors];
    tree->output.close();
  }

  // The key is made without the folder on the host, which is each init's own.
  const std::string key = key_for(job, plan_for(job, profile, chosen, {}));
  std::unique_ptr<InitProcess> init = pool_->take(key);
  if (!init || !send_start(init->control, job.seed, passed)) init = start_init(job, chosen, passed);
  init->key = key;
  tree->init_ = std::move(init);
  return tree;
}

std::unique_ptr<InitProcess> Sandbox::start_init(const Job& job, Confinement confinement,
                                                 std::span<const int> streams) {
  const Profile& profile = profile_for(job, confinement);
  auto init = std::make_unique<InitProcess>();
  init->confinement = confinement;
  // A build may run what it has made, and the cache is known to allow that.
  if (confinement != Confinement::namespaces && profile.root == Root::own)
    init->host_folder =
        std::make_unique<TemporaryFolder>(confinement == Confinement::none ? temporary_root() : cache_folder());
  Plan plan = plan_for(job, profile, confinement, init->host_folder ? init->host_folder->path() : "");
  if (confinement != Confinement::none) {
    init->filter = SyscallFilter::of(profile, job.resources.memory, confinement);
    plan.filter = init->filter->code();
    plan.rules = init->filter->rules_for_init();
    plan.is_reusable = plan.is_reusable && init->filter->leaves_no_trace();
    if (const auto& parent = delegated_cgroup()) init->cgroup = std::make_unique<Cgroup>(*parent, job.resources);
  }
  init->files = plan.files;
  init->scratch = plan.scratch;
  init->program = expand(job.command.front(), job.files, plan.scratch.inside);
  for (const Plan::Path& bind : plan.binds) init->bind_sources.push_back(bind.source);

  const Descriptor theirs = make_control_socket(init->control);
  send_start(init->control, job.seed, streams);
  const std::array passed{theirs.get(), init->cgroup ? init->cgroup->descriptor() : -1};
  send_to_helper(plan, std::span(passed).first(init->cgroup ? 2 : 1));
  return init;
}

void Sandbox::send_to_helper(const Plan& plan, std::span<const int> descriptors) {
  if (helper_ && helper_->send(plan, descriptors)) return;
  helper_ = std::make_unique<HelperProcess>();
  if (core_) helper_->pin_to(*core_);
  if (!helper_->send(plan, descriptors)) throw HostError(Message{"sandbox.helper_died"});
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
