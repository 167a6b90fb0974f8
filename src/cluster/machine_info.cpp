#include "machine_info.hpp"

#include <fmt/format.h>
#include <gnu/libc-version.h>
#include <sys/utsname.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "liga/core/unicode.hpp"
#include "liga/referee/language.hpp"

namespace liga::cluster {
namespace {

using std::chrono::microseconds;

microseconds thread_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return microseconds(now.tv_sec * 1'000'000 + now.tv_nsec / 1000);
}

// Sorting resembles a bot's search: it has branches, arithmetic and a megabyte in the caches. The best run counts.
microseconds time_speed_test() {
  microseconds best = microseconds::max();
  for (int run = 0; run < 5; ++run) {
    const microseconds before = thread_time();
    std::vector<std::uint32_t> numbers(1 << 18);
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): every machine must sort the same numbers.
    std::ranges::generate(numbers, std::mt19937());
    std::ranges::sort(numbers);
    [[maybe_unused]] const volatile std::uint32_t used = numbers[run];
    best = std::min(best, thread_time() - before);
  }
  return best;
}

// NATS allows few characters in a name.
std::string name_of(const fs::path& runtime) {
  std::string name = runtime.filename();
  std::ranges::replace_if(
      name, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return name;
}

// Links lead to a path with the version in it, such as /usr/bin/python3.11.
void add_runtime(Runtimes& runtimes, const fs::path& path) {
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (path.is_absolute() && !missing) runtimes[name_of(path)] = real;
}

}  // namespace

MachineInfo MachineInfo::of_this_machine(sandbox::Protection protection) {
  utsname host{};
  ::uname(&host);
  MachineInfo machine{kProtocol,
                      host.machine,
                      protection == sandbox::Protection::on,
                      {{"libc", ::gnu_get_libc_version()}},
                      time_speed_test()};
  for (const referee::Language& language : referee::languages()) {
    add_runtime(machine.runtimes, language.run.front());
    for (const auto& entry : language.also_runs) {
      for (const std::string& path : entry.second) add_runtime(machine.runtimes, path);
    }
  }
  return machine;
}

std::string MachineInfo::why_set_aside(const MachineInfo& worker) const {
  if (worker.protocol != protocol)
    return fmt::format("it speaks protocol {}, and the daemon {}; install the same Liga on both", worker.protocol,
                       protocol);
  if (worker.architecture != architecture)
    return fmt::format("its processor is {}, and the programs are built for {}", excerpt(worker.architecture),
                       architecture);
  return is_sandboxed && !worker.is_sandboxed ? "its sandbox is off" : "";
}

bool MachineInfo::has(const Runtimes& needs) const { return std::ranges::includes(runtimes, needs); }

Runtimes MachineInfo::needed_by(const Program& program) const {
  const referee::Language& language = referee::language_named(program.language);
  std::vector<std::string> names = {name_of(language.run.front())};
  // An uploaded executable, or one that a makefile built, may be linked against this machine's libraries.
  if (language.build.command.empty() && program.profile != "static") names.emplace_back("libc");
  for (const File& file : program.files) {
    const auto found = language.also_runs.find(fs::path(file.path).extension());
    if (found != language.also_runs.end()) std::ranges::transform(found->second, std::back_inserter(names), name_of);
  }
  Runtimes needs = runtimes;
  std::erase_if(needs, [&](const auto& entry) { return std::ranges::count(names, entry.first) == 0; });
  return needs;
}

std::string queue_for(const Runtimes& needs) {
  std::string name;
  for (const auto& entry : needs) name += (name.empty() ? "" : "-") + entry.first;
  return name.empty() ? "native" : name;
}

}  // namespace liga::cluster
