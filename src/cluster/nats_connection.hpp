#pragma once

#include <memory>
#include <optional>

#include "liga/cluster/nats_server.hpp"
#include "mailbox.hpp"

namespace liga::cluster {

struct NatsMessage {
  std::string subject;
  std::string reply_to;
  std::string body;
};

// A connection to the server, and all that Liga uses of the client library. Once it is made, the library connects again
// by itself for as long as it takes. Meanwhile what is published is lost, as it may be at any time.
class NatsConnection {
 public:
  // Throws HostRefusal if the server will not have it, and HostError if there is no server.
  NatsConnection(const NatsServer& server, const std::string& name);
  NatsConnection(const NatsConnection&) = delete;
  NatsConnection& operator=(const NatsConnection&) = delete;
  ~NatsConnection();

  // Any thread may call these.
  [[nodiscard]] bool is_up() const;
  // Throws HostRefusal if the library has given up, which it does when its credentials are refused twice.
  void expect_open() const;
  // How many bytes of a larger whole one message may carry.
  [[nodiscard]] std::size_t piece_size() const;
  void publish(const std::string& subject, std::string_view body, const std::string& reply_to = {}) const;
  // Nothing if no answer comes within a few seconds.
  [[nodiscard]] std::optional<std::string> request(const std::string& subject, std::string_view body) const;

  // `handle` is run by the mailbox's thread. A letter that it throws for is logged and dropped.
  void subscribe(const std::string& subject, std::shared_ptr<Mailbox> mailbox,
                 std::function<void(const NatsMessage&)> handle);
  // Once this returns the server delivers nothing more, and what it had delivered is in the mailbox.
  void unsubscribe_all();

  // The work queue. These throw HostError.
  void create_stream();  // an empty one, in place of any other
  void delete_stream();
  void add_consumer(const std::string& name, const std::string& subject);
  void enqueue(const std::string& subject, std::string_view body);
  struct StreamState {
    std::uint64_t messages = 0;  // that have not been acknowledged
    std::int64_t consumers = 0;
  };
  // Nothing if there is no stream.
  std::optional<StreamState> stream_state();

  // Asks for one message, which comes to `inbox` within `patience` or not at all.
  void pull(const std::string& consumer, const std::string& inbox, std::chrono::milliseconds patience) const;
  enum class Receipt { working, done, handed_back };
  // Of a message from the stream, by its `reply_to`.
  void acknowledge(const std::string& reply_to, Receipt receipt) const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace liga::cluster
