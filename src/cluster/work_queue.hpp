#pragma once

#include "messages.hpp"
#include "nats_connection.hpp"

namespace liga::cluster {

// Manages the daemon's stream, which has a consumer for each set of runtimes. The stream only copies what the daemon
// holds, so whenever it is in doubt it is recreated and filled again. The functions throw HostError.
class WorkQueue {
 public:
  // A generation identifies one stream, from its creation until it is discarded.
  using Generation = std::string;

  [[nodiscard]] const Generation& generation() const { return generation_; }
  // Starts a new generation, whose stream the next put() creates.
  void discard() { *this = {}; }

  // Queues a fixture, and tells the workers if that needed a new consumer.
  void put(NatsConnection& nats, const Assignment& assignment, const Runtimes& needs) {
    if (!is_made_) nats.create_stream();
    is_made_ = true;
    const std::string subject = kWorkSubject + queue_for(needs);
    if (!queues_.contains(needs)) {
      nats.add_consumer(consumer_of(needs), subject);
      queues_.insert(needs);
      nats.publish(kHelloRequestSubject, "{}");
    }
    nats.enqueue(subject, encode(assignment));
  }

  // Returns whether the server still has all the consumers, and at least that many fixtures.
  [[nodiscard]] bool is_intact(NatsConnection& nats, std::size_t fixtures) const {
    if (!is_made_) return true;
    const auto state = nats.stream_state();
    return state && state->messages >= fixtures && state->consumers == std::ssize(queues_);
  }

  // Returns the consumers that `worker` has the runtimes for, as Welcome::consumers lists them.
  [[nodiscard]] std::map<std::string, std::string> consumers_for(const MachineInfo& worker) const {
    std::map<std::string, std::string> consumers;
    for (const Runtimes& needs : queues_) {
      if (worker.has(needs)) consumers[kWorkSubject + queue_for(needs)] = consumer_of(needs);
    }
    return consumers;
  }

 private:
  // The server identifies an acknowledgement by the consumer's name and a number. No name is used twice, so that a late
  // acknowledgement can never be taken for another fixture's.
  [[nodiscard]] std::string consumer_of(const Runtimes& needs) const { return generation_ + '_' + queue_for(needs); }

  Generation generation_ = new_id();
  bool is_made_ = false;
  std::set<Runtimes> queues_;
};

}  // namespace liga::cluster
