#include "match/bot_process.hpp"

#include <sys/syscall.h>

#include <array>
#include <cerrno>

namespace liga::referee {
namespace {

// A pipe holds no more than this unless its size is raised, which a sandboxed bot cannot do.
constexpr std::size_t kPipeSize = 64 * kKiB;
constexpr int kLastReads = 16;

}  // namespace

// Every deal makes these system calls, so they bypass the C library, whose wrappers do work for thread cancellation.
void BotProcess::send() {
  if (unsent_input_.empty()) return;
  const ssize_t size = tree_->input
                           ? ::syscall(SYS_write, tree_->input.get(), unsent_input_.data(), unsent_input_.size())
                           : std::ssize(unsent_input_);
  if (size == std::ssize(unsent_input_)) {
    unsent_input_.clear();
  } else if (size >= 0 || errno == EAGAIN) {
    unsent_input_.erase(0, std::max<ssize_t>(size, 0));
    input_watch_.arm(tree_->input.get());
  } else if (errno == EPIPE) {
    end_input();
  } else {
    throw_host_error("write to a bot", errno);
  }
}

void BotProcess::listen(bool for_line) {
  if (for_line && tree_->output) output_watch_.arm(tree_->output.get());
  if (tree_->errors) errors_watch_.arm(tree_->errors.get());
  if (!tree_->ending()) events_watch_.arm(tree_->events());
}

bool BotProcess::handle_events() {
  bool served = false;
  if (output_watch_.take()) served = read_output();
  if (errors_watch_.take()) served = read_errors() || served;
  if (input_watch_.take()) {
    send();
    served = true;
  }
  if (events_watch_.take()) tree_->read_events();
  return served;
}

bool BotProcess::read_output() {
  if (!tree_->output || lines_.scan() != LineBuffer::Holds::no_line) return false;
  const std::span<char> room = lines_.room();
  const ssize_t size = ::syscall(SYS_read, tree_->output.get(), room.data(), room.size());
  if (size > 0) lines_.filled(size);
  if (size == 0) {
    output_watch_.stop();
    tree_->output.close();
  }
  return size >= 0;
}

bool BotProcess::read_errors() {
  if (!tree_->errors) return false;
  std::array<char, kPipeSize> chunk;
  const ssize_t size = ::read(tree_->errors.get(), chunk.data(), chunk.size());
  if (size > 0) standard_error_.append({chunk.data(), static_cast<std::size_t>(size)});
  if (size == 0) {
    errors_watch_.stop();
    tree_->errors.close();
  }
  return size >= 0;
}

void BotProcess::read_remaining() {
  // With the sandbox off, a pipe may have a writer outside the tree.
  for (int reads = 0; reads < kLastReads * kLastReads && read_output(); ++reads) continue;
  for (int reads = 0; reads < kLastReads && read_errors(); ++reads) continue;
}

void BotProcess::end_input() {
  unsent_input_.clear();
  input_watch_.stop();
  tree_->input.close();
}

void BotProcess::kill() {
  for (DescriptorWatch* watch : {&input_watch_, &output_watch_, &errors_watch_, &events_watch_}) watch->stop();
  tree_->kill();
}

}  // namespace liga::referee
