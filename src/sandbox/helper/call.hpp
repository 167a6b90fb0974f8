#pragma once

#include <sys/types.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "liga/core/descriptor.hpp"

namespace liga::sandbox::helper {

// Describes a system call that the filter has handed to init. The calling thread sleeps until the call is answered.
struct Call {
  std::uint64_t id = 0;
  pid_t thread = 0;
  int number = 0;
  std::array<std::uint64_t, 6> arguments{};

  // Returns an argument that the kernel reads as 32 bits.
  [[nodiscard]] int integer(std::size_t argument) const { return static_cast<int>(arguments[argument]); }

  // These three reach the caller's memory at the address in an argument, and fail if nothing is mapped there. The
  // caller's other threads can change that memory at any time, so a decision must rest on the copy alone.
  [[nodiscard]] bool read(std::size_t argument, std::span<std::byte> bytes) const;
  [[nodiscard]] std::optional<std::string> read_path(std::size_t argument) const;
  [[nodiscard]] bool write(std::size_t argument, std::span<const std::byte> bytes) const;
};

// Says how a call ends.
struct Answer {
  std::int64_t value = 0;
  int error = 0;
  bool is_left_to_kernel = false;
  Descriptor descriptor{};  // if it is open, the caller gets a copy, and the call returns the copy's number
  bool closes_on_exec = false;

  static Answer failure(int error) { return {.error = error}; }
  static Answer left_to_kernel() { return {.is_left_to_kernel = true}; }
  // Passes on the result of a call that init has made, with its errno.
  static Answer of(std::int64_t result) { return result < 0 ? failure(errno) : Answer{result}; }
};

// Returns nothing if the caller has meanwhile been killed or interrupted.
std::optional<Call> receive_call(const Descriptor& listener);
void send_answer(const Descriptor& listener, const Call& call, const Answer& answer);

}  // namespace liga::sandbox::helper
