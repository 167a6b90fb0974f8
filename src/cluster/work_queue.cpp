#include "work_queue.hpp"

namespace liga::cluster {

void WorkQueue::discard() { *this = {}; }

void WorkQueue::put(NatsConnection& nats, const Assignment& assignment, const Runtimes& needs) {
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

bool WorkQueue::is_intact(NatsConnection& nats, std::size_t fixtures) const {
  if (!is_made_) return true;
  const auto state = nats.stream_state();
  return state && state->messages >= fixtures && state->consumers == std::ssize(queues_);
}

std::map<std::string, std::string> WorkQueue::consumers_for(const MachineInfo& worker) const {
  std::map<std::string, std::string> consumers;
  for (const Runtimes& needs : queues_) {
    if (worker.has(needs)) consumers[kWorkSubject + queue_for(needs)] = consumer_of(needs);
  }
  return consumers;
}

}  // namespace liga::cluster
