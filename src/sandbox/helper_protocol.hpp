#pragma once

#include <sys/syscall.h>

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/bytes.hpp"

// This header defines the messages between Liga and its helper, which is compiled as a separate program:
//
//   liga --posix_spawn--> helper (one for each slot) --clone--> init (one for each tree) --vfork--> program
//
// Liga sends the helper a Plan with some descriptors. Init answers with HelperReports on the tree's own socket, and
// kills the tree when that socket reaches its end, as it does if Liga dies.
namespace liga::sandbox {

// The helper starts with these descriptors open.
constexpr int kRequests = 3;
constexpr int kEmptyFolder = 4;
constexpr int kImage = 5;  // the helper's own executable

// These descriptors come with a plan, in this order. kCgroup is passed only if the tree has a cgroup.
enum PassedDescriptor : std::size_t { kInput, kOutput, kErrors, kControl, kExecutable, kCgroup, kMostPassed };

constexpr std::size_t kLargestPlan = 128 * kKiB;

enum class Root : std::uint8_t {
  host,   // no sandbox
  empty,  // a deleted folder, for programs that may make no call on a file
  own,    // a new tree of mounts, in a full set of namespaces
};

// Tells the helper everything that it needs to set up one tree.
struct Plan {
  struct Path {
    std::string inside;
    std::string source;  // the host's path for a bind, or the target for a link
  };
  struct Limit {
    int resource = 0;
    std::uint64_t most = 0;
  };

  // The filter hands init every call that it does not settle. One that matches such a rule kills the tree, and any
  // other fails with ENOSYS and is reported.
  struct FatalRule {
    struct Condition {
      enum class Test : std::uint8_t { equal, unequal, at_most, above };

      std::uint8_t argument = 0;
      Test test = Test::equal;
      std::uint64_t value = 0;
      std::uint64_t mask = ~std::uint64_t{0};

      [[nodiscard]] bool holds_for(std::uint64_t given) const {
        if (test == Test::at_most || test == Test::above) return (given > value) == (test == Test::above);
        return ((given & mask) == value) == (test == Test::equal);
      }
    };

    int call = 0;
    std::vector<Condition> conditions;
  };

  Root root = Root::empty;
  // When Liga runs as root, each tree runs as one of these users. With no users, the tree gets a user namespace.
  std::uint32_t first_user = 0;
  std::uint32_t users = 0;
  bool proc = false;
  bool hand_back_scratch = false;
  bool copy_files = false;  // whether to copy the program's files into the scratch folder
  std::uint16_t listen_port = 0;
  std::uint64_t scratch_bytes = 0;
  std::string files;    // where the program sees its files
  std::string scratch;  // where the program sees its scratch folder
  std::string folder;   // the program's working folder
  std::string filter;   // the system-call filter, as BPF code
  std::vector<std::string> command;
  std::vector<std::string> environment;
  std::vector<Path> binds;
  std::vector<Path> links;
  std::vector<Limit> limits;
  std::vector<FatalRule> fatal_rules;
};

// Some calls do many things, of which the filter allows a few. This returns the argument that chooses the thing, or -1
// for any other call.
constexpr int command_argument_of(int call) {
  if (call == SYS_ioctl || call == SYS_fcntl) return 1;
  return call == SYS_prctl || call == SYS_socket ? 0 : call == SYS_madvise ? 2 : -1;
}

// Names each step of a tree's set-up that can fail.
enum class SetupStep : std::uint8_t {
  namespaces,
  process,
  user_map,
  mounts,
  bind,
  proc,
  change_root,
  copy,
  network,
  limits,
  user,
  filter,
  execute
};

// Liga sends init these commands, and init acknowledges each one.
enum class StopCommand : std::uint8_t { stop, resume };

struct HelperReport {
  enum class Kind : std::uint8_t {
    failed,
    started,
    scratch,
    network,
    acknowledged,
    exited,
    signalled,
    call_blocked,
    call_unlisted,
    finished
  };

  Kind kind = Kind::failed;
  SetupStep step = SetupStep::process;  // the step that failed
  int code = 0;                         // an errno, a process id, an exit status, a signal or a call's number
  std::int64_t amount = 0;    // nanoseconds of set-up in a `started` report, and peak resident KiB in later ones
  std::uint32_t bind = 0;     // the index in Plan::binds, if SetupStep::bind failed
  std::uint32_t command = 0;  // the argument that command_argument_of() names, for a call that is unlisted
};

namespace detail {

// One list of the fields serves both encoding and decoding.
template <typename Codec, typename AnyPlan>
void visit_fields(Codec& codec, AnyPlan& plan) {
  codec.numbers(plan.root, plan.first_user, plan.users, plan.proc, plan.hand_back_scratch, plan.copy_files,
                plan.listen_port, plan.scratch_bytes);
  codec.texts(plan.files, plan.scratch, plan.folder, plan.filter);
  for (auto* texts : {&plan.command, &plan.environment}) {
    for (auto& text : codec.list(*texts)) codec.texts(text);
  }
  for (auto* paths : {&plan.binds, &plan.links}) {
    for (auto& path : codec.list(*paths)) codec.texts(path.inside, path.source);
  }
  for (auto& limit : codec.list(plan.limits)) codec.numbers(limit.resource, limit.most);
  for (auto& rule : codec.list(plan.fatal_rules)) {
    codec.numbers(rule.call);
    for (auto& each : codec.list(rule.conditions)) codec.numbers(each.argument, each.test, each.value, each.mask);
  }
}

struct Encoder {
  std::string bytes;

  void numbers(auto... values) { (put_number(bytes, static_cast<std::uint64_t>(values)), ...); }
  void texts(const auto&... values) { (put_text(bytes, values), ...); }
  const auto& list(const auto& items) {
    numbers(items.size());
    return items;
  }
};

struct Decoder {
  ByteReader reader;

  void numbers(auto&... values) { ((values = static_cast<std::decay_t<decltype(values)>>(reader.number())), ...); }
  void texts(auto&... values) { ((values = reader.text()), ...); }
  auto& list(auto& items) {
    items.resize(reader.number_up_to(kLargestPlan));
    return items;
  }
};

}  // namespace detail

inline std::string encode(const Plan& plan) {
  detail::Encoder encoder;
  detail::visit_fields(encoder, plan);
  return std::move(encoder.bytes);
}

// Fills in `plan`, reusing its memory.
inline void decode(std::string_view bytes, Plan& plan) {
  detail::Decoder decoder{ByteReader(bytes)};
  detail::visit_fields(decoder, plan);
}

}  // namespace liga::sandbox
