#pragma once

#include <deque>

#include "messages.hpp"

namespace liga::cluster {

using Moment = std::chrono::steady_clock::time_point;

// The workers that a daemon has heard from lately, and how far it trusts each. It does no I/O but the log.
class Roster {
 public:
  explicit Roster(Traits own) : own_(std::move(own)) {}

  void hear(const Hello& hello, Moment now);
  // Forgets those that have fallen silent, and gives those that were set aside long ago another chance.
  void sweep(Moment now);

  // These take a worker's id.
  void credit(const std::string& worker, Moment now);
  void blame(const std::string& worker, std::int64_t ticket, const Void& spoiled, Moment now);
  // It is at work, and has returned a good record lately.
  [[nodiscard]] bool is_proven(const std::string& worker) const;
  [[nodiscard]] const Hello* find(const std::string& worker) const;
  // Empty unless it is set aside.
  [[nodiscard]] std::string objection_to(const std::string& worker) const;

  // Of those that are not set aside.
  [[nodiscard]] std::size_t slots() const;
  [[nodiscard]] std::vector<Traits> kinds() const;
  // The tickets that any worker has in hand.
  [[nodiscard]] std::set<std::int64_t> in_hand() const;
  // By name. Workers that share one are added up.
  [[nodiscard]] std::vector<WorkerReport> reports(Moment now) const;

 private:
  struct Member {
    Hello hello;
    Moment joined;
    Moment heard;
    std::string objection{};
    std::optional<Moment> pardon_at{};
    std::deque<std::optional<std::int64_t>> lately{};  // its last outcomes: the ticket, for each that it spoiled
    std::int64_t fixtures = 0;
    double fading_count = 0;  // of fixtures, as of `counted`
    Moment counted{};

    void note(std::optional<std::int64_t> spoiled);
    [[nodiscard]] double count_at(Moment now) const;
  };

  [[nodiscard]] WorkerReport report_of(const Member& member, Moment now) const;

  Traits own_;
  std::map<std::string, Member> members_;
};

}  // namespace liga::cluster
