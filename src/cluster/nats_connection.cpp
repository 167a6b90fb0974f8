#include "nats_connection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "messages.hpp"

namespace liga::cluster {
namespace {

constexpr const char* kStream = "LIGA";
constexpr std::int64_t kTimeoutMs = 2000;
constexpr std::int64_t kRoomForHeading = 512;

// Returns the library's error text, without the source location that the library puts first.
std::string library_error(natsStatus status) {
  const char* last = nats_GetLastError(nullptr);
  const std::string_view text = last != nullptr ? last : natsStatus_GetText(status);
  return std::string(text.starts_with('(') ? trim(text.substr(text.find("):") + 2)) : text);
}

// `object`, if there is one, follows the action's words.
void require(natsStatus status, const std::string& action, const std::string& object = "") {
  if (status == NATS_OK) return;
  const Message cause = status == NATS_NO_RESPONDERS ? Message{"nats.no_jetstream"} : verbatim(library_error(status));
  if (object.empty()) throw HostError(Message{"host.cannot", {{"action", action}, {"cause", cause}}});
  throw HostError(Message{"host.cannot_with", {{"verb", action}, {"object", object}, {"cause", cause}}});
}

void add_secrets(natsOptions* options, const NatsServer& server) {
  const auto allow = [](natsStatus status, const fs::path& file) {
    if (status != NATS_OK)
      throw LastingHostError(Message{"nats.bad_file", {{"file", file.string()}, {"cause", library_error(status)}}});
  };
  if (!server.user.empty()) natsOptions_SetUserInfo(options, server.user.c_str(), server.secret.c_str());
  if (server.user.empty() && !server.secret.empty()) natsOptions_SetToken(options, server.secret.c_str());
  if (!server.signed_user.empty())
    allow(natsOptions_SetUserCredentialsFromFiles(options, server.signed_user.c_str(), nullptr), server.signed_user);
  if (server.wants_tls) require(natsOptions_SetSecure(options, true), "use TLS");
  if (!server.authority.empty())
    allow(natsOptions_LoadCATrustedCertificates(options, server.authority.c_str()), server.authority);
  if (!server.certificate.empty())
    allow(natsOptions_LoadCertificatesChain(options, server.certificate.c_str(), server.certificate.c_str()),
          server.certificate);
}

// The subscription owns this, because the library's thread may outlive the NatsConnection.
struct Subscriber {
  std::shared_ptr<TaskQueue> tasks;
  std::function<void(const NatsMessage&)> handle;

  static void receive(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* message,
                      void* self) {
    const Owned<natsMsg> owned(message, natsMsg_Destroy);
    const char* reply_to = natsMsg_GetReply(message);
    // The server says by an empty message that a pull has run out, or that nobody listens.
    if (natsMsg_GetDataLength(message) == 0) return;
    NatsMessage copy{natsMsg_GetSubject(message), reply_to != nullptr ? reply_to : "",
                     std::string(natsMsg_GetData(message), natsMsg_GetDataLength(message))};
    const auto& [tasks, handle] = *static_cast<Subscriber*>(self);
    tasks->post([run = handle, message = std::move(copy)] {
      try {
        run(message);
      } catch (const std::exception& error) {
        log::warning(fmt::format("a message on {} is dropped: {}", message.subject, error.what()));
      }
    });
  }
};

}  // namespace

NatsConnection::NatsConnection(const NatsServer& server, const std::string& name) : url_(server.url) {
  natsOptions* options = nullptr;
  require(natsOptions_Create(&options), "start the NATS client");
  const Owned<natsOptions> owned(options, natsOptions_Destroy);
  natsOptions_SetURL(options, server.url.c_str());
  natsOptions_SetName(options, name.c_str());
  natsOptions_SetTimeout(options, kTimeoutMs);
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, 500);
  natsOptions_SetPingInterval(options, 5000);
  natsOptions_SetWriteDeadline(options, 5 * kTimeoutMs);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetErrorHandler(
      options,
      [](natsConnection*, natsSubscription*, natsStatus status, void*) {
        log::warning(std::string("NATS: ") + natsStatus_GetText(status));
      },
      nullptr);
  add_secrets(options, server);

  natsConnection* connection = nullptr;
  const natsStatus status = natsConnection_Connect(&connection, options);
  connection_.reset(connection);
  if (status == NATS_CONNECTION_AUTH_FAILED)
    throw LastingHostError(Message{"nats.credentials_refused", {{"url", server.url}}});
  if (status == NATS_SECURE_CONNECTION_WANTED) throw LastingHostError(Message{"nats.no_tls", {{"url", server.url}}});
  if (status == NATS_SSL_ERROR)
    throw LastingHostError(Message{"nats.tls_failed", {{"url", server.url}, {"cause", library_error(status)}}});
  require(status, "reach the NATS server", server.url);

  jsOptions wanted;
  jsOptions_Init(&wanted);
  wanted.Wait = kTimeoutMs;
  jsCtx* streams = nullptr;
  require(natsConnection_JetStream(&streams, connection, &wanted), "use JetStream");
  streams_.reset(streams);
}

bool NatsConnection::is_up() const { return natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED; }

void NatsConnection::expect_open() const {
  if (natsConnection_IsClosed(connection_.get())) throw LastingHostError(Message{"nats.shut_out", {{"url", url_}}});
}

std::size_t NatsConnection::piece_size() const {
  return std::clamp<std::int64_t>(natsConnection_GetMaxPayload(connection_.get()) - kRoomForHeading, 1, 256 * kKiB);
}

void NatsConnection::publish(const std::string& subject, std::string_view body, const std::string& reply_to) const {
  // Otherwise the library would buffer the message, and send it when it is stale.
  if (!is_up()) return;
  const int size = static_cast<int>(body.size());
  reply_to.empty()
      ? natsConnection_Publish(connection_.get(), subject.c_str(), body.data(), size)
      : natsConnection_PublishRequest(connection_.get(), subject.c_str(), reply_to.c_str(), body.data(), size);
}

std::optional<std::string> NatsConnection::request(const std::string& subject, std::string_view body) const {
  natsMsg* answer = nullptr;
  if (!is_up() || natsConnection_Request(&answer, connection_.get(), subject.c_str(), body.data(),
                                         static_cast<int>(body.size()), kTimeoutMs) != NATS_OK)
    return std::nullopt;
  const Owned<natsMsg> owned(answer, natsMsg_Destroy);
  return std::string(natsMsg_GetData(answer), natsMsg_GetDataLength(answer));
}

void NatsConnection::subscribe(const std::string& subject, std::shared_ptr<TaskQueue> tasks,
                               std::function<void(const NatsMessage&)> handle) {
  auto subscriber = std::make_unique<Subscriber>(Subscriber{std::move(tasks), std::move(handle)});
  natsSubscription* subscription = nullptr;
  require(natsConnection_Subscribe(&subscription, connection_.get(), subject.c_str(), Subscriber::receive,
                                   subscriber.get()),
          "subscribe to " + subject);
  subscriptions_.emplace_back(subscription, natsSubscription_Destroy);
  natsSubscription_SetOnCompleteCB(
      subscription, [](void* self) { std::default_delete<Subscriber>()(static_cast<Subscriber*>(self)); },
      subscriber.release());
}

void NatsConnection::unsubscribe_all() {
  if (!is_up()) return;
  for (const auto& subscription : subscriptions_) natsSubscription_DrainTimeout(subscription.get(), kTimeoutMs);
  for (const auto& subscription : subscriptions_)
    natsSubscription_WaitForDrainCompletion(subscription.get(), kTimeoutMs);
}

// The stream is kept in memory, so that no deal's key reaches the server's disk.
void NatsConnection::create_stream() {
  delete_stream();
  const std::string subjects = kWorkSubject + std::string("*");
  const char* subject = subjects.c_str();
  jsStreamConfig stream;
  jsStreamConfig_Init(&stream);
  stream.Name = kStream;
  stream.Subjects = &subject;
  stream.SubjectsLen = 1;
  stream.Retention = js_WorkQueuePolicy;
  stream.Storage = js_MemoryStorage;
  require(js_AddStream(nullptr, streams_.get(), &stream, nullptr, nullptr), "make the work queue");
}

void NatsConnection::delete_stream() {
  const natsStatus status = js_DeleteStream(streams_.get(), kStream, nullptr, nullptr);
  if (status != NATS_NOT_FOUND) require(status, "clear the work queue");
}

void NatsConnection::add_consumer(const std::string& name, const std::string& subject) {
  jsConsumerConfig consumer;
  jsConsumerConfig_Init(&consumer);
  consumer.Durable = name.c_str();
  consumer.FilterSubject = subject.c_str();
  consumer.AckPolicy = js_AckExplicit;
  consumer.AckWait = std::chrono::nanoseconds(kRedeliveryAfter).count();
  // By default the server would stop at 1,000 fixtures in play, and at 512 workers that wait for one.
  consumer.MaxAckPending = -1;
  consumer.MaxWaiting = 65536;
  require(js_AddConsumer(nullptr, streams_.get(), kStream, &consumer, nullptr, nullptr), "add to the work queue");
}

void NatsConnection::enqueue(const std::string& subject, std::string_view body) {
  require(js_Publish(nullptr, streams_.get(), subject.c_str(), body.data(), static_cast<int>(body.size()), nullptr,
                     nullptr),
          "queue a fixture");
}

std::optional<NatsConnection::StreamState> NatsConnection::stream_state() {
  jsStreamInfo* info = nullptr;
  const natsStatus status = js_GetStreamInfo(&info, streams_.get(), kStream, nullptr, nullptr);
  if (status == NATS_NOT_FOUND) return std::nullopt;
  require(status, "look at the work queue");
  const Owned<jsStreamInfo> owned(info, jsStreamInfo_Destroy);
  return StreamState{info->State.Msgs, info->State.Consumers};
}

// The library's own Fetch would block this thread on one consumer, and a worker waits on several.
void NatsConnection::pull(const std::string& consumer, const std::string& inbox,
                          std::chrono::milliseconds patience) const {
  publish(fmt::format("$JS.API.CONSUMER.MSG.NEXT.{}.{}", kStream, consumer),
          fmt::format(R"({{"batch":1,"expires":{}}})", std::chrono::nanoseconds(patience).count()), inbox);
}

void NatsConnection::acknowledge(const std::string& reply_to, Acknowledgement kind) const {
  publish(reply_to, kind == Acknowledgement::working ? "+WPI" : kind == Acknowledgement::done ? "+ACK" : "-NAK");
}

}  // namespace liga::cluster
