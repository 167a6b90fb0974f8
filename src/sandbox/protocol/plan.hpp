#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/core/confinement.hpp"

// The headers in this folder are shared by Liga and its helper, which is compiled as a separate program:
//
//   liga --spawns--> helper (one for each slot) --clones--> init (one for each plan in use) --starts--> program
//
// Liga sends the helper a Plan and a socket. The helper starts an init, which sets itself up as the plan says and then
// runs one tree after another, as Liga commands on that socket.
namespace liga::sandbox {

// The helper starts with these descriptors open.
constexpr int kRequests = 3;
constexpr int kImage = 4;  // the helper's own executable

// These descriptors come with a plan, in this order. The second is passed only if the init has a cgroup.
enum PlanDescriptor : std::size_t { kControl, kCgroup };

constexpr std::size_t kLargestPlan = 128 * kKiB;

enum class Root : std::uint8_t {
  empty,  // no files at all, for static programs
  own,    // the program's files, a scratch folder and what the profile shows
};

// Tells the helper everything that it needs to set up one init.
struct Plan {
  struct Path {
    std::string inside;  // the path as the program sees it
    std::string source;  // the host's path, or the target of a link
  };
  struct Limit {
    int resource = 0;
    std::uint64_t most = 0;
  };

  // The filter hands init every call that it does not settle, and the first rule that matches decides. A call that
  // matches none fails with ENOSYS and is reported.
  struct Rule {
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
      bool operator==(const Condition&) const = default;
    };
    enum class Action : std::uint8_t { end_tree, return_error, supervise };

    int call = 0;
    std::vector<Condition> conditions;
    Action action = Action::end_tree;
    int error = 0;  // with 0, the call seems to succeed
  };

  Confinement confinement = Confinement::none;
  Root root = Root::own;
  // When Liga runs as root with namespaces, each init's trees run as one of these users. With no users, they get a user
  // namespace.
  std::uint32_t first_user = 0;
  std::uint32_t users = 0;
  bool proc = false;
  bool forks = false;
  bool is_reusable = false;  // whether a tree leaves nothing that init cannot clear away before the next
  bool hands_back_scratch = false;
  bool copies_files = false;  // whether the scratch folder starts as a copy of the program's files
  bool starts_in_files = false;
  std::uint16_t listen_port = 0;
  std::uint64_t threads = 0;
  std::uint64_t scratch_bytes = 0;
  Path files;
  Path scratch;         // with namespaces it has no source, as it is a file system of its own
  std::string program;  // the file to execute, as init reaches it; with an empty root it comes as a descriptor
  std::string filter;   // the system-call filter, as BPF code
  std::vector<std::string> command;  // empty in a plan that only tries the set-up
  std::vector<std::string> environment;
  std::vector<Path> binds;
  std::vector<Path> links;          // links at the top of the root
  std::vector<Path> scratch_links;  // links in the scratch folder, where `inside` is only the link's name
  std::vector<Limit> limits;
  std::vector<Rule> rules;

  [[nodiscard]] std::uint64_t most_scratch_files() const { return 1024 + scratch_bytes / (64 * kKiB); }
  // Returns the path by which init, once it is confined, reaches one of the tree's folders.
  [[nodiscard]] const std::string& path_for_init(const Path& folder) const {
    return confinement == Confinement::namespaces ? folder.inside : folder.source;
  }
};

namespace detail {

// One list of the fields serves both encoding and decoding.
template <typename Codec, typename AnyPlan>
void visit_fields(Codec& codec, AnyPlan& plan) {
  codec.numbers(plan.confinement, plan.root, plan.first_user, plan.users, plan.proc, plan.forks, plan.is_reusable,
                plan.hands_back_scratch, plan.copies_files, plan.starts_in_files, plan.listen_port, plan.threads,
                plan.scratch_bytes);
  codec.texts(plan.files.inside, plan.files.source, plan.scratch.inside, plan.scratch.source, plan.program,
              plan.filter);
  for (auto* texts : {&plan.command, &plan.environment}) {
    for (auto& text : codec.list(*texts)) codec.texts(text);
  }
  for (auto* paths : {&plan.binds, &plan.links, &plan.scratch_links}) {
    for (auto& path : codec.list(*paths)) codec.texts(path.inside, path.source);
  }
  for (auto& limit : codec.list(plan.limits)) codec.numbers(limit.resource, limit.most);
  for (auto& rule : codec.list(plan.rules)) {
    codec.numbers(rule.call, rule.action, rule.error);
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
