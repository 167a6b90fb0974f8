#pragma once

#include <deque>

#include "messages.hpp"

namespace liga::cluster {

using TimePoint = std::chrono::steady_clock::time_point;

// Tracks the workers that a daemon has heard from lately, and how far it trusts each. Its only I/O is the log.
class WorkerRegistry {
 public:
  explicit WorkerRegistry(MachineInfo own) : own_(std::move(own)) {}

  void on_heartbeat(const Hello& hello, TimePoint now);
  // Forgets the workers that have fallen silent, and readmits those that were set aside long enough ago.
  void expire(TimePoint now);

  // In the functions below, `worker` is a worker's id.
  void record_success(const std::string& worker, TimePoint now);
  void record_void(const std::string& worker, std::int64_t ticket, const VoidReason& spoiled, TimePoint now);
  // Returns whether the worker is not set aside, and has returned a good record lately.
  [[nodiscard]] bool is_reliable(const std::string& worker) const;
  [[nodiscard]] const Hello* find(const std::string& worker) const;
  // Returns an empty string unless the worker is set aside.
  [[nodiscard]] std::string why_set_aside(const std::string& worker) const;

  // These two count only the workers that are not set aside.
  [[nodiscard]] std::size_t slots() const;
  [[nodiscard]] std::vector<MachineInfo> machines() const;
  // Returns the tickets of all the fixtures that workers hold.
  [[nodiscard]] std::set<std::int64_t> held_tickets() const;
  // Returns one report for each name, in order. Workers that share a name are added up.
  [[nodiscard]] std::vector<WorkerReport> reports(TimePoint now) const;

 private:
  struct Entry {
    Hello hello;
    TimePoint joined;
    TimePoint heard;
    std::string set_aside_reason{};
    std::optional<TimePoint> readmit_at{};
    std::deque<std::optional<std::int64_t>> recent{};  // the latest outcomes: a ticket for each spoiled one
    std::int64_t fixtures = 0;
    double decayed_count = 0;  // the decayed number of fixtures at the time `counted`
    TimePoint counted{};

    void note(std::optional<std::int64_t> spoiled);
    [[nodiscard]] double count_at(TimePoint now) const;
  };

  [[nodiscard]] WorkerReport report_of(const Entry& known, TimePoint now) const;

  MachineInfo own_;
  std::map<std::string, Entry> workers_;
};

}  // namespace liga::cluster
