#include "roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"

namespace liga::cluster {
namespace {

using Minutes = std::chrono::duration<double, std::ratio<60>>;

// A worker is set aside when so many different fixtures among its last outcomes were spoiled, or all of those were.
constexpr std::size_t kOutcomesKept = 10;
constexpr std::size_t kMostSpoiled = 3;
constexpr std::chrono::minutes kPardonAfter{10};
// The rate is an average in which a fixture fades by a factor of e in this time.
constexpr Minutes kMemory{2};

}  // namespace

void Roster::Member::note(std::optional<std::int64_t> spoiled) {
  lately.push_back(spoiled);
  if (lately.size() > kOutcomesKept) lately.pop_front();
}

double Roster::Member::count_at(Moment now) const { return fading_count * std::exp(-(now - counted) / kMemory); }

void Roster::hear(const Hello& hello, Moment now) {
  if (hello.slots == 0) {
    if (members_.erase(hello.id) != 0) log::info("the worker " + hello.name + " has left");
    return;
  }
  const auto [entry, is_new] = members_.try_emplace(hello.id, Member{hello, now, now, own_.objection_to(hello.traits)});
  Member& member = entry->second;
  member.hello = hello;
  member.heard = now;
  if (!is_new) return;
  if (!member.objection.empty())
    return log::warning(fmt::format("the worker {} is set aside: {}", hello.name, member.objection));
  log::info(fmt::format("the worker {} has joined, with {}", hello.name, counted(hello.slots, "slot")));
  if (const WorkerReport report = report_of(member, now); report.speed_differs())
    log::warning(fmt::format("the worker {} runs at {:.0f}% of this machine's speed, which matters to a bot's clock",
                             hello.name, 100 * report.speed));
  for (const auto& runtime : own_.runtimes) {
    if (!hello.traits.has({runtime}))
      log::warning(fmt::format("the worker {} lacks {} ({}), and gets no fixture that needs it", hello.name,
                               runtime.first, runtime.second));
  }
}

void Roster::sweep(Moment now) {
  for (auto entry = members_.begin(); entry != members_.end();) {
    Member& member = entry->second;
    if (member.pardon_at && now >= *member.pardon_at) {
      member.objection.clear();
      member.pardon_at.reset();
      member.lately.clear();
    }
    const bool is_gone = now - member.heard > kGoneAfter;
    if (is_gone) log::warning("the worker " + member.hello.name + " has fallen silent");
    entry = is_gone ? members_.erase(entry) : std::next(entry);
  }
}

void Roster::credit(const std::string& worker, Moment now) {
  Member& member = members_.at(worker);
  member.note(std::nullopt);
  ++member.fixtures;
  member.fading_count = member.count_at(now) + 1;
  member.counted = now;
}

void Roster::blame(const std::string& worker, std::int64_t ticket, const Void& spoiled, Moment now) {
  Member& member = members_.at(worker);
  member.note(ticket);
  std::set<std::optional<std::int64_t>> different(member.lately.begin(), member.lately.end());
  const bool has_only_spoiled = different.erase(std::nullopt) == 0 && member.lately.size() == kOutcomesKept;
  if (!member.objection.empty() || (!spoiled.lasting && different.size() < kMostSpoiled && !has_only_spoiled)) return;
  member.objection = "it keeps spoiling fixtures: " + spoiled.reason;
  member.pardon_at = now + kPardonAfter;
  log::warning(fmt::format("the worker {} is set aside for {} minutes: {}", member.hello.name, kPardonAfter.count(),
                           member.objection));
}

bool Roster::is_proven(const std::string& worker) const {
  const auto found = members_.find(worker);
  return found != members_.end() && found->second.objection.empty() &&
         std::ranges::any_of(found->second.lately, [](const auto& spoiled) { return !spoiled; });
}

const Hello* Roster::find(const std::string& worker) const {
  const auto found = members_.find(worker);
  return found == members_.end() ? nullptr : &found->second.hello;
}

std::string Roster::objection_to(const std::string& worker) const { return members_.at(worker).objection; }

std::size_t Roster::slots() const {
  std::size_t slots = 0;
  for (const auto& [id, member] : members_) slots += member.objection.empty() ? member.hello.slots : 0;
  return slots;
}

std::vector<Traits> Roster::kinds() const {
  std::vector<Traits> kinds;
  for (const auto& [id, member] : members_) {
    const Traits& traits = member.hello.traits;
    if (member.objection.empty() && std::ranges::count(kinds, traits.runtimes, &Traits::runtimes) == 0)
      kinds.push_back(traits);
  }
  return kinds;
}

std::set<std::int64_t> Roster::in_hand() const {
  std::set<std::int64_t> tickets;
  for (const auto& [id, member] : members_) tickets.insert(member.hello.in_hand.begin(), member.hello.in_hand.end());
  return tickets;
}

WorkerReport Roster::report_of(const Member& member, Moment now) const {
  const Minutes present = std::max<Minutes>(now - member.joined, kHeartbeat);
  const auto test = static_cast<double>(member.hello.traits.speed_test.count());
  return {member.hello.name,
          member.hello.slots,
          std::min(std::ssize(member.hello.in_hand), member.hello.slots),
          member.fixtures,
          member.count_at(now) / (kMemory.count() * -std::expm1(-present / kMemory)),
          test > 0 ? static_cast<double>(own_.speed_test.count()) / test : 1,
          member.objection};
}

std::vector<WorkerReport> Roster::reports(Moment now) const {
  std::vector<WorkerReport> reports;
  for (const auto& [id, member] : members_) {
    const WorkerReport own = report_of(member, now);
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
