#include "helper/process_group.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>
#include <memory>

namespace liga::sandbox::helper {
namespace {

void add_listed(const Descriptor& list, std::vector<pid_t>& processes) {
  std::string text;
  std::array<char, 4096> piece;
  for (ssize_t size = 0; (size = ::read(list.get(), piece.data(), piece.size())) > 0;) text.append(piece.data(), size);
  char* rest = text.data();
  for (long child = 0; (child = std::strtol(rest, &rest, 10)) > 0;) processes.push_back(static_cast<pid_t>(child));
}

// Returns how many threads the process has.
std::size_t add_children(pid_t process, std::vector<pid_t>& processes) {
  const std::string folder = "/proc/" + std::to_string(process) + "/task/";
  const std::unique_ptr<DIR, int (*)(DIR*)> list(::opendir(folder.c_str()), ::closedir);
  std::size_t threads = 0;
  for (const dirent* entry = nullptr; list && (entry = ::readdir(list.get())) != nullptr;) {
    if (entry->d_name[0] == '.') continue;
    ++threads;
    add_listed(Descriptor(::open((folder + entry->d_name + "/children").c_str(), O_RDONLY | O_CLOEXEC)), processes);
  }
  return threads;
}

}  // namespace

ProcessGroup::ProcessGroup(const Request& request) {
  request.require(SetupStep::process, ::prctl(PR_SET_CHILD_SUBREAPER, 1));
  std::array<int, 2> ends{};
  request.require(SetupStep::process, ::pipe2(ends.data(), O_CLOEXEC));
  pipe_ = {Descriptor(ends[0]), Descriptor(ends[1])};
  for (const int end : ends) {
    request.require(SetupStep::process, ::fcntl(end, F_SETSIG, SIGKILL));
    request.require(SetupStep::process, ::fcntl(end, F_SETFL, O_ASYNC));
  }
}

int ProcessGroup::make_leader(pid_t program) const {
  if (::setpgid(program, program) != 0) return -1;
  const pid_t group = -program;
  return ::fcntl(pipe_[0].get(), F_SETOWN, group) != 0 ? -1 : ::fcntl(pipe_[1].get(), F_SETOWN, group);
}

pid_t process_of(pid_t thread) {
  const Descriptor file(::open(("/proc/" + std::to_string(thread) + "/status").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 256> text{};
  const std::string_view status(text.data(), std::max<ssize_t>(::read(file.get(), text.data(), text.size() - 1), 0));
  const std::size_t field = status.find("\nTgid:");
  return field == std::string_view::npos ? 0 : static_cast<pid_t>(std::strtol(&text[field + 6], nullptr, 10));
}

Descendants find_descendants(pid_t ancestor) {
  Descendants found;
  add_children(ancestor, found.processes);
  for (std::size_t i = 0; i < found.processes.size(); ++i)
    found.threads += add_children(found.processes[i], found.processes);
  return found;
}

}  // namespace liga::sandbox::helper
