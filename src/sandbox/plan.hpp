#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/bytes.hpp"

// What passes between Liga and its helper, which is compiled apart and so shares only this header:
//
//   liga --posix_spawn--> helper (one for each slot) --clone--> init (one for each tree) --vfork--> program
//
// Liga sends the helper a Plan with some descriptors. Init answers with Reports on the tree's own socket, and kills the
// tree when that socket reaches its end, as it does if Liga dies.
namespace liga::sandbox {

// The helper's own descriptors.
constexpr int kRequests = 3;
constexpr int kEmptyFolder = 4;
constexpr int kImage = 5;  // its executable

// The descriptors that come with a plan, in order. The last is there only with a cgroup.
enum Passed : std::size_t { kInput, kOutput, kErrors, kControl, kExecutable, kCgroup, kMostPassed };

constexpr std::size_t kLargestPlan = 128 * kKiB;

enum class Root : std::uint8_t {
  host,   // no sandbox
  empty,  // a deleted folder, for programs that may make no call on a file
  own,    // a new tree of mounts, in a full set of namespaces
};

struct Plan {
  struct Path {
    std::string inside;
    std::string source;  // on the host for a bind; the target for a link
  };
  struct Limit {
    int resource = 0;
    std::uint64_t most = 0;
  };

  Root root = Root::empty;
  // Root runs each tree as one of these users. With none, the tree gets a user namespace.
  std::uint32_t first_user = 0;
  std::uint32_t users = 0;
  bool proc = false;
  bool hand_back_scratch = false;
  bool copy_files = false;  // into the scratch folder
  std::uint16_t listen_port = 0;
  std::uint64_t scratch_bytes = 0;
  std::string files;    // where the program sees its files
  std::string scratch;  // and its scratch folder
  std::string folder;   // to start in
  std::string filter;   // BPF
  std::vector<std::string> command;
  std::vector<std::string> environment;
  std::vector<Path> binds;
  std::vector<Path> links;
  std::vector<Limit> limits;
};

// What can fail in setting up a tree.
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
  execute,
};

// What Liga may send init, which reports when it has obeyed.
enum class Order : std::uint8_t { stop, go_on };

struct HelperReport {
  enum class Kind : std::uint8_t { failed, started, scratch, network, obeyed, exited, signalled, trapped, finished };

  Kind kind = Kind::failed;
  SetupStep step = SetupStep::process;  // failed
  int code = 0;                         // an errno, a process id, an exit status, a signal or a call's number
  std::int64_t amount = 0;              // started: nanoseconds spent on set-up; from then on: the most KiB resident
  std::uint32_t bind = 0;               // which of the plan's, if the step that failed is Step::bind
};

namespace detail {

// One list of the fields serves both directions.
template <typename Codec, typename AnyPlan>
void visit_fields(Codec& codec, AnyPlan& plan) {
  codec.number(plan.root);
  codec.number(plan.first_user);
  codec.number(plan.users);
  codec.number(plan.proc);
  codec.number(plan.hand_back_scratch);
  codec.number(plan.copy_files);
  codec.number(plan.listen_port);
  codec.number(plan.scratch_bytes);
  codec.text(plan.files);
  codec.text(plan.scratch);
  codec.text(plan.folder);
  codec.text(plan.filter);
  for (auto* texts : {&plan.command, &plan.environment}) {
    for (auto& text : codec.list(*texts)) codec.text(text);
  }
  for (auto* paths : {&plan.binds, &plan.links}) {
    for (auto& path : codec.list(*paths)) {
      codec.text(path.inside);
      codec.text(path.source);
    }
  }
  for (auto& limit : codec.list(plan.limits)) {
    codec.number(limit.resource);
    codec.number(limit.most);
  }
}

struct Encoder {
  std::string bytes;

  void number(auto value) { put_number(bytes, static_cast<std::uint64_t>(value)); }
  void text(const std::string& value) { put_text(bytes, value); }
  const auto& list(const auto& items) {
    number(items.size());
    return items;
  }
};

struct Decoder {
  ByteReader reader;

  template <typename Number>
  void number(Number& value) {
    value = static_cast<Number>(reader.number());
  }
  void text(std::string& value) { value = reader.text(); }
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
