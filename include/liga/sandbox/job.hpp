#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/core/files.hpp"

namespace liga::sandbox {

// A "tree" is one untrusted program with all its threads and children. The types in this header are plain values.
//
// With protection off a tree is still limited, measured and killed, but it can do whatever this user can.
enum class Protection { on, off };

struct ResourceLimits {
  std::uint64_t memory = 256 * kMiB;  // resident bytes, summed over the whole tree
  std::uint64_t reserve = 0;          // further address space that a runtime maps and does not use
  std::uint64_t threads = 16;         // threads and processes together
  std::uint64_t scratch = 16 * kMiB;
  std::optional<std::uint64_t> stack{};  // without it, a stack is bounded only as memory
};

constexpr std::string_view kSeedVariable = "LIGA_SEED";

// Describes one untrusted program to run. In the command and the environment, {files} and {scratch} stand for those two
// folders as the program sees them.
struct Job {
  enum class Start { in_scratch, in_files };

  std::string profile;  // the name of a profile in config/sandbox.jsonc
  std::vector<std::string> command;
  std::vector<std::string> environment;
  // Unless this is 0, the program gets it as the variable kSeedVariable. Unlike `environment`, it can differ from one
  // start to the next at no cost.
  std::uint32_t seed = 0;
  fs::path files;               // the folder of the program's files, which it may only read
  std::vector<fs::path> shown;  // host paths to show read-only besides the profile's; missing ones are skipped
  ResourceLimits resources;
  Start start = Start::in_scratch;
  std::vector<std::string> linked;  // paths in `files` that the scratch folder gets links to, under their last names
  bool keep_scratch = false;        // whether ProcessTree::scratch() is wanted
  // If this is not 0, the program gets a loopback network on which Liga already listens at this port, and its standard
  // output is merged into its standard error. That needs protection, and a profile with a root of its own.
  int listen_port = 0;
  // This is set only for the user's own command, which runs with no protection and none of the kernel's limits.
  bool is_trusted = false;
};

// Says why a tree ended, when Liga did not simply kill it.
struct StopCause {
  enum class Cause { exit, signal, forbidden, memory };

  Cause cause = Cause::exit;
  int code = 0;      // the exit status or the signal's number
  std::string call;  // the name of the forbidden system call
  // These calls failed with ENOSYS because the profile does not list them. Each is spelt as its rule would be.
  std::vector<std::string> unlisted_calls{};
};

}  // namespace liga::sandbox
