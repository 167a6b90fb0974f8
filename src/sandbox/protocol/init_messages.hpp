#pragma once

#include <array>
#include <chrono>
#include <cstdint>

// These messages pass between Liga and one init. Init kills its tree and exits when the socket reaches its end, as it
// does if Liga dies.
namespace liga::sandbox {

// Init answers `start` with a `started` report, `kill` with `finished`, and the others with `acknowledged`.
enum class InitCommand : std::uint8_t { start, stop, resume, kill };

// InitCommand::start is sent in this form. A seed other than 0 replaces the last kSeedDigits characters of the plan's
// environment.
struct StartMessage {
  InitCommand command = InitCommand::start;
  std::array<std::uint8_t, 3> padding{};
  std::uint32_t seed = 0;
};
constexpr std::size_t kSeedDigits = 10;

// These descriptors come with InitCommand::start, in this order. The last is passed only for an empty root.
enum StartDescriptor : std::size_t { kInput, kOutput, kErrors, kExecutable, kMostPassed };

// An init that is reusable exits after this long without a tree.
constexpr std::chrono::milliseconds kLongestIdleInit{4000};

// Names each step of the set-up that can fail.
enum class SetupStep : std::uint8_t {
  namespaces,
  process,
  user_map,
  mounts,
  bind,
  proc,
  change_root,
  landlock,
  supervision,
  scratch,
  copy,
  network,
  limits,
  user,
  filter,
  execute
};

struct InitReport {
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
  // An errno, a process id, an exit status, a signal or a call's number. In a `finished` report it is 1 if init will
  // run another tree.
  int code = 0;
  std::int64_t amount = 0;    // nanoseconds of set-up in a `started` report, and peak resident KiB in later ones
  std::uint32_t bind = 0;     // the index in Plan::binds, if SetupStep::bind failed
  std::uint32_t command = 0;  // the argument that command_argument_of() names, for a call that is unlisted
};

}  // namespace liga::sandbox
