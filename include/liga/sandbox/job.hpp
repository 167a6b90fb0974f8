#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "liga/core/bytes.hpp"
#include "liga/core/files.hpp"

namespace liga::sandbox {

// With protection off a tree is still limited, measured and killed, but can do whatever this user can.
enum class Protection { on, off };

struct ResourceLimits {
  std::uint64_t memory = 256 * kMiB;  // resident, in the whole tree
  std::uint64_t reserve = 0;          // address space that a runtime maps beyond that and does not use
  std::uint64_t threads = 16;         // and processes
  std::uint64_t scratch = 16 * kMiB;
};

// One untrusted program to run. In the command and the environment, {files} and {scratch} stand for those two folders
// as the program sees them.
struct Job {
  enum class Start { in_scratch, in_files };

  std::string profile;  // of config/sandbox.jsonc
  std::vector<std::string> command;
  std::vector<std::string> environment;
  fs::path files;               // read-only
  std::vector<fs::path> shown;  // more of the host than the profile shows, read-only; missing ones are left out
  ResourceLimits bounds;
  Start start = Start::in_scratch;
  std::vector<std::string> linked;  // names in `files` that the scratch folder gets links to
  bool keep_scratch = false;        // for Tree::scratch()
  // If not 0, it has a loopback network, where Liga listens on this port before it starts. Its standard output then
  // goes with its standard error. It needs protection, and a profile with a root of its own.
  int listen_port = 0;
};

// Why a tree stopped by itself.
struct Ending {
  enum class Cause { exit, signal, forbidden, memory };

  Cause cause = Cause::exit;
  int code = 0;      // the status or the signal
  std::string call;  // that was forbidden
};

}  // namespace liga::sandbox
