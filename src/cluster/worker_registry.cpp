#include "worker_registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"

namespace liga::cluster {
namespace {

using Minutes = std::chrono::duration<double, std::ratio<60>>;

// A worker is set aside when kMostSpoiled different fixtures among its recent outcomes were spoiled, or all of them.
constexpr std::size_t kOutcomesKept = 10;
constexpr std::size_t kMostSpoiled = 3;
constexpr std::chrono::minutes kReadmitAfter{10};
// The rate is an average in which a fixture's weight falls by a factor of e in this time.
constexpr Minutes kDecayTime{2};

}  // namespace

void WorkerRegistry::Entry::note(std::optional<std::int64_t> spoiled) {
  recent.push_back(spoiled);
  if (recent.size() > kOutcomesKept) recent.pop_front();
}

double WorkerRegistry::Entry::count_at(TimePoint now) const {
  return decayed_count * std::exp(-(now - counted) / kDecayTime);
}

void WorkerRegistry::on_heartbeat(const Hello& hello, TimePoint now) {
  if (hello.slots == 0) {
    if (workers_.erase(hello.id) != 0) log::info("the worker " + hello.name + " has left");
    return;
  }
  const auto [entry, is_new] =
      workers_.try_emplace(hello.id, Entry{hello, now, now, own_.why_set_aside(hello.machine)});
  Entry& known = entry->second;
  known.hello = hello;
  known.heard = now;
  if (!is_new) return;
  if (!known.set_aside_reason.empty())
    return log::warning(fmt::format("the worker {} is set aside: {}", hello.name, known.set_aside_reason));
  log::info(fmt::format("the worker {} has joined, with {}", hello.name, counted(hello.slots, "slot")));
  if (const WorkerReport report = report_of(known, now); report.speed_differs())
    log::warning(fmt::format("the worker {} runs at {:.0f}% of this machine's speed, which matters to a bot's clock",
                             hello.name, 100 * report.speed));
  for (const auto& runtime : own_.runtimes) {
    if (!hello.machine.has({runtime}))
      log::warning(fmt::format("the worker {} lacks {} ({}), and gets no fixture that needs it", hello.name,
                               runtime.first, runtime.second));
  }
}

void WorkerRegistry::expire(TimePoint now) {
  for (auto entry = workers_.begin(); entry != workers_.end();) {
    Entry& known = entry->second;
    if (known.readmit_at && now >= *known.readmit_at) {
      known.set_aside_reason.clear();
      known.readmit_at.reset();
      known.recent.clear();
    }
    const bool is_gone = now - known.heard > kGoneAfter;
    if (is_gone) log::warning("the worker " + known.hello.name + " has fallen silent");
    entry = is_gone ? workers_.erase(entry) : std::next(entry);
  }
}

void WorkerRegistry::record_success(const std::string& worker, TimePoint now) {
  Entry& known = workers_.at(worker);
  known.note(std::nullopt);
  ++known.fixtures;
  known.decayed_count = known.count_at(now) + 1;
  known.counted = now;
}

void WorkerRegistry::record_void(const std::string& worker, std::int64_t ticket, const VoidReason& spoiled,
                                 TimePoint now) {
  Entry& known = workers_.at(worker);
  known.note(ticket);
  std::set<std::optional<std::int64_t>> different(known.recent.begin(), known.recent.end());
  const bool has_only_spoiled = different.erase(std::nullopt) == 0 && known.recent.size() == kOutcomesKept;
  if (!known.set_aside_reason.empty() || (!spoiled.lasting && different.size() < kMostSpoiled && !has_only_spoiled))
    return;
  known.set_aside_reason = "it keeps spoiling fixtures: " + spoiled.reason;
  known.readmit_at = now + kReadmitAfter;
  log::warning(fmt::format("the worker {} is set aside for {} minutes: {}", known.hello.name, kReadmitAfter.count(),
                           known.set_aside_reason));
}

bool WorkerRegistry::is_reliable(const std::string& worker) const {
  const auto found = workers_.find(worker);
  return found != workers_.end() && found->second.set_aside_reason.empty() &&
         std::ranges::any_of(found->second.recent, [](const auto& spoiled) { return !spoiled; });
}

const Hello* WorkerRegistry::find(const std::string& worker) const {
  const auto found = workers_.find(worker);
  return found == workers_.end() ? nullptr : &found->second.hello;
}

std::string WorkerRegistry::why_set_aside(const std::string& worker) const {
  return workers_.at(worker).set_aside_reason;
}

std::size_t WorkerRegistry::slots() const {
  std::size_t slots = 0;
  for (const auto& [id, known] : workers_) slots += known.set_aside_reason.empty() ? known.hello.slots : 0;
  return slots;
}

std::vector<MachineInfo> WorkerRegistry::machines() const {
  std::vector<MachineInfo> machines;
  for (const auto& [id, known] : workers_) {
    const MachineInfo& machine = known.hello.machine;
    if (known.set_aside_reason.empty() && std::ranges::count(machines, machine.runtimes, &MachineInfo::runtimes) == 0)
      machines.push_back(machine);
  }
  return machines;
}

std::set<std::int64_t> WorkerRegistry::held_tickets() const {
  std::set<std::int64_t> tickets;
  for (const auto& [id, known] : workers_)
    tickets.insert(known.hello.held_tickets.begin(), known.hello.held_tickets.end());
  return tickets;
}

WorkerReport WorkerRegistry::report_of(const Entry& known, TimePoint now) const {
  const Minutes present = std::max<Minutes>(now - known.joined, kHeartbeat);
  const auto test = static_cast<double>(known.hello.machine.speed_test.count());
  return {known.hello.name,
          known.hello.slots,
          std::min(std::ssize(known.hello.held_tickets), known.hello.slots),
          known.fixtures,
          known.count_at(now) / (kDecayTime.count() * -std::expm1(-present / kDecayTime)),
          test > 0 ? static_cast<double>(own_.speed_test.count()) / test : 1,
          known.set_aside_reason};
}

std::vector<WorkerReport> WorkerRegistry::reports(TimePoint now) const {
  std::vector<WorkerReport> reports;
  for (const auto& [id, known] : workers_) {
    const WorkerReport own = report_of(known, now);
    const auto place = std::ranges::lower_bound(reports, own.name, {}, &WorkerReport::name);
    if (place == reports.end() || place->name != own.name) {
      reports.insert(place, own);
      continue;
    }
    for (const auto count : {&WorkerReport::slots, &WorkerReport::playing, &WorkerReport::fixtures})
      (*place).*count += own.*count;
    place->fixtures_a_minute += own.fixtures_a_minute;
    if (!own.set_aside.empty()) place->set_aside = own.set_aside;
  }
  return reports;
}

}  // namespace liga::cluster
