#include "helper/landlock/ruleset.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace liga::sandbox::helper {
namespace {

// Version 2, of Linux 5.19, is the first that lets a file move between folders, as compilers need.
constexpr long kOldestVersion = 2;

// The kernel's headers on older systems lack these.
constexpr std::uint64_t kTruncate = 1U << 14;            // version 3
constexpr std::uint64_t kBindAndConnect = 3;             // version 4
constexpr std::uint64_t kAbstractSocketsAndSignals = 3;  // version 6
struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kReadAndRun = kRead | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kChange = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                  LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                  LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_REFER |
                                  kTruncate;

class Ruleset {
 public:
  explicit Ruleset(const Request& request) : request_(request) {
    const long version = request.require(
        SetupStep::landlock, ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION));
    errno = ENOSYS;
    request.require(SetupStep::landlock, version - kOldestVersion);
    attributes_ = {(kTruncate - 1) | (version >= 3 ? kTruncate : 0), version >= 4 ? kBindAndConnect : 0,
                   version >= 6 ? kAbstractSocketsAndSignals : 0};
    rules_ = Descriptor(static_cast<int>(request.require(
        SetupStep::landlock, ::syscall(SYS_landlock_create_ruleset, &attributes_, sizeof attributes_, 0))));
  }

  // Returns -1 with errno set if it fails.
  [[nodiscard]] long allow(const std::string& path, std::uint64_t rights) const {
    const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0) return -1;
    if (S_ISCHR(status.st_mode)) rights |= LANDLOCK_ACCESS_FS_WRITE_FILE;
    if (!S_ISDIR(status.st_mode)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
    const landlock_path_beneath_attr rule{rights & attributes_.files, file.get()};
    return ::syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  }

  void enforce() const {
    request_.require(SetupStep::landlock, ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
    request_.require(SetupStep::landlock, ::syscall(SYS_landlock_restrict_self, rules_.get(), 0));
  }

 private:
  const Request& request_;
  RulesetAttributes attributes_;
  Descriptor rules_;
};

}  // namespace

void restrict_to_plan(const Request& request, ProcAccess proc) {
  const Plan& plan = request.plan;
  const Ruleset ruleset(request);
  for (std::uint32_t i = 0; i < plan.binds.size(); ++i)
    request.require(SetupStep::bind, ruleset.allow(plan.binds[i].source, kReadAndRun), i);
  // The rule is on the folder around the scratch folder, because each tree gets a new one.
  if (const std::string& scratch = plan.scratch.source; plan.root == Root::own)
    request.require(SetupStep::scratch, ruleset.allow(scratch.substr(0, scratch.rfind('/')), kReadAndRun | kChange));
  if (proc == ProcAccess::reading) request.require(SetupStep::supervision, ruleset.allow("/proc", kRead));
  ruleset.enforce();
}

}  // namespace liga::sandbox::helper
