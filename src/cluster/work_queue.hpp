#pragma once

#include "messages.hpp"
#include "nats_connection.hpp"

namespace liga::cluster {

// The daemon's stream, with a consumer for each set of runtimes. It is only ever a copy of what the daemon holds, so
// whenever it is in doubt it is made anew, and the fixtures are put in again. Its functions throw HostError.
class WorkQueue {
 public:
  // Which making of the stream a fixture was put into.
  using Making = std::string;

  [[nodiscard]] const Making& making() const { return making_; }
  // It will be made anew before the next fixture is put in.
  void discard();

  // Tells the workers if that makes a new consumer.
  void put(NatsConnection& nats, const Assignment& assignment, const Runtimes& needs);
  // Whether the server still has the consumers, and at least so many fixtures.
  [[nodiscard]] bool is_whole(NatsConnection& nats, std::size_t fixtures) const;
  // For a Welcome.
  [[nodiscard]] std::map<std::string, std::string> consumers_for(const Traits& worker) const;

 private:
  // The server takes an acknowledgement by the consumer's name and a number. So that one which is late can never be
  // taken for another fixture's, no name is used twice.
  [[nodiscard]] std::string consumer_of(const Runtimes& needs) const { return making_ + '_' + queue_for(needs); }

  Making making_ = new_id();
  bool is_made_ = false;
  std::set<Runtimes> queues_;
};

}  // namespace liga::cluster
