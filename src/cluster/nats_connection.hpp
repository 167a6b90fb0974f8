#pragma once

#include <nats/nats.h>

#include <memory>
#include <optional>

#include "liga/cluster/nats_server.hpp"
#include "task_queue.hpp"

namespace liga::cluster {

// Owns a handle of the client library, together with the function that destroys it.
template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

struct NatsMessage {
  std::string subject;
  std::string reply_to;
  std::string body;
};

enum class Acknowledgement { working, done, handed_back };

// Owns a connection to the server, and wraps all that Liga uses of the client library. Once connected, the library
// reconnects by itself for as long as it takes. A published message may be lost, then or at any other time.
class NatsConnection {
 public:
  // Throws LastingHostError if the server refuses the connection, and HostError if there is no server.
  NatsConnection(const NatsServer& server, const std::string& name);

  // Any thread may call the functions from here to request().
  [[nodiscard]] bool is_up() const;
  // Throws LastingHostError if the library has given up, which it does when its credentials are refused twice.
  void expect_open() const;
  // Returns how many bytes of a transfer one message may carry.
  [[nodiscard]] std::size_t piece_size() const;
  void publish(const std::string& subject, std::string_view body, const std::string& reply_to = {}) const;
  // Returns nothing if no answer comes within a few seconds.
  [[nodiscard]] std::optional<std::string> request(const std::string& subject, std::string_view body) const;

  // `handle` runs on the thread that runs `tasks`. If it throws, the error is logged and the message is dropped.
  void subscribe(const std::string& subject, std::shared_ptr<TaskQueue> tasks,
                 std::function<void(const NatsMessage&)> handle);
  // Once this returns, the server delivers nothing more, and every delivered message is in its task queue.
  void unsubscribe_all();

  // The functions below manage the stream behind WorkQueue. Those that are not const throw HostError.
  void create_stream();  // replaces any existing stream with an empty one
  void delete_stream();
  void add_consumer(const std::string& name, const std::string& subject);
  void enqueue(const std::string& subject, std::string_view body);
  struct StreamState {
    std::uint64_t messages = 0;  // the number that have not been acknowledged
    std::int64_t consumers = 0;
  };
  // Returns nothing if there is no stream.
  std::optional<StreamState> stream_state();

  // Asks for one message, which comes to `inbox` within `patience` or not at all.
  void pull(const std::string& consumer, const std::string& inbox, std::chrono::milliseconds patience) const;
  // Acknowledges the message from the stream that had this `reply_to`.
  void acknowledge(const std::string& reply_to, Acknowledgement kind) const;

 private:
  std::string url_;
  Owned<natsConnection> connection_{nullptr, natsConnection_Destroy};
  Owned<jsCtx> streams_{nullptr, jsCtx_Destroy};
  std::vector<Owned<natsSubscription>> subscriptions_;
};

}  // namespace liga::cluster
