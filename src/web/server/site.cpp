#include "liga/web/site.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <thread>

#include "api/event_feed.hpp"
#include "liga/core/log.hpp"
#include "server/server.hpp"

namespace liga::web {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::milliseconds kEventInterval{200};
// Proxies close a stream that stays silent, so listeners get a heartbeat.
constexpr int kTicksPerHeartbeat = 75;

tcp::acceptor listen_on(asio::io_context& network, const Address& address) {
  error_code error;
  const asio::ip::address host = asio::ip::make_address(address.host, error);
  if (error) throw UsageError(Message{"listen.not_address", {{"host", address.host}}});
  try {
    return {network, tcp::endpoint(host, static_cast<std::uint16_t>(address.port))};
  } catch (const boost::system::system_error& failed) {
    throw HostError(Message{"listen.failed", {{"address", address.text()}, {"cause", failed.code().message()}}});
  }
}

}  // namespace

struct Site::Impl {
  explicit Impl(SiteOptions options)
      : server(std::move(options)),
        address(Address::parse(server.handler.options().configuration.word("listen"))),
        acceptor(listen_on(server.network, address)) {
    address.port = acceptor.local_endpoint().port();
    server.handler.set_editions(feed.next({}).editions);
    accept();
    broadcast_events();
  }

  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      // If descriptors have run out, accepting again at once would fail too.
      if (error) {
        accept_retry.expires_after(kEventInterval);
        return accept_retry.async_wait([this](error_code) { accept(); });
      }
      accept();
      socket.set_option(tcp::no_delay(true), error);
      if (make_room()) serve(server, std::move(socket));
    });
  }

  // At the limit, the longest idle connection is dropped, so that opening many connections shuts nobody out.
  bool make_room() {
    if (std::ssize(server.clients) < server.handler.options().configuration.number("connections")) return true;
    const auto idle = std::ranges::find_if(server.clients, &Client::is_idle);
    if (idle != server.clients.end()) (*idle)->drop();
    return idle != server.clients.end();
  }

  void broadcast_events() {
    ticker.expires_after(kEventInterval);
    ticker.async_wait([this](error_code) {
      std::set<Subscription> listening;
      for (const Client* client : server.clients) {
        if (const auto& subscription = client->subscription()) listening.insert(*subscription);
      }
      asio::post(server.reading, [this, listening = std::move(listening)] {
        asio::post(server.network, [this, batch = feed.next(listening)]() mutable {
          server.handler.set_editions(std::move(batch.editions));
          send(batch);
          broadcast_events();
        });
      });
    });
  }

  // A listener that has been signed out is dropped.
  void send(EventBatch& batch) {
    const char* heartbeat = ++ticks % kTicksPerHeartbeat == 0 ? ":\n\n" : "";
    for (Client* client : server.clients) {
      const auto& subscription = client->subscription();
      if (!subscription) continue;
      if (batch.signed_out.contains(*subscription)) {
        client->drop();
      } else {
        const auto now = batch.audiences.find(*subscription);
        client->send_events(batch.events[now != batch.audiences.end() ? now->second : subscription->audience] +
                            heartbeat);
      }
    }
  }

  void run() {
    while (!server.network.stopped()) {
      try {
        server.network.run();
      } catch (const std::exception& error) {
        log::warning(std::string("a connection was dropped: ") + error.what());
      }
    }
  }

  Server server;
  EventFeed feed{server.handler.options()};
  Address address;
  tcp::acceptor acceptor;
  asio::steady_timer accept_retry{server.network};
  asio::steady_timer ticker{server.network};
  asio::executor_work_guard<asio::io_context::executor_type> work{server.network.get_executor()};
  std::int64_t ticks = 0;
  std::thread thread;
};

Site::Site(SiteOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {
  impl_->thread = std::thread([impl = impl_.get()] { impl->run(); });
}

Site::~Site() {
  Server& server = impl_->server;
  server.network.stop();
  impl_->thread.join();
  const std::array pools = {&server.reading,       &server.writing, &server.passwords, &server.downloads,
                            &server.large_uploads, &server.builds,  &server.spooling};
  for (asio::thread_pool* pool : pools) pool->stop();
  for (asio::thread_pool* pool : pools) pool->join();
}

Address Site::address() const { return impl_->address; }

}  // namespace liga::web
