#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include <list>
#include <optional>
#include <string>

#include "server/request_handler.hpp"

namespace liga::web {

// A connection as the listener sees it. Its pending operations own it, and only the network thread may use it.
class Client {
 public:
  virtual ~Client() = default;

  // Returns whether dropping the client loses nothing: no work for it has begun, or its response has been sent.
  [[nodiscard]] virtual bool is_idle() const = 0;
  virtual void drop() = 0;
  // Returns nothing unless the client listens for events. Only a listener may be passed to send_events().
  [[nodiscard]] virtual const std::optional<Subscription>& subscription() const = 0;
  virtual void send_events(const std::string& text) = 0;
};

// The threads and the state that all connections share. The Site owns it. The members are in this order so that the
// threads' work ends before what it uses is destroyed.
struct Server {
  explicit Server(SiteOptions options) : handler(std::move(options)) {}

  // Each kind of slow work has threads of its own, so that no other request waits for it.
  boost::asio::thread_pool& threads_for(const Route& route, const Request& request) {
    if (route.workload == Route::Workload::upload && request.body.size() > BodyBudget::kLargestInMemory)
      return large_uploads;
    if (route.workload == Route::Workload::upload || route.workload == Route::Workload::writing) return writing;
    if (route.workload == Route::Workload::building) return builds;
    if (route.workload == Route::Workload::downloading) return downloads;
    return route.workload == Route::Workload::passwords ? passwords : reading;
  }

  RequestHandler handler;
  std::list<Client*> clients;  // the least recently busy first; this and the two counts are for the network thread only
  int listeners = 0;
  int password_jobs = 0;
  boost::asio::io_context network{1};
  boost::asio::thread_pool reading{3};
  boost::asio::thread_pool writing{2};
  boost::asio::thread_pool passwords{2};
  boost::asio::thread_pool downloads{2};
  // With one thread, the database is free for other writers while each upload is being compressed.
  boost::asio::thread_pool large_uploads{1};
  boost::asio::thread_pool builds{1};
  boost::asio::thread_pool spooling{1};  // moves pieces of bodies to and from their files
};

// Starts serving a connection, and returns at once. Only the network thread may call it.
void serve(Server& server, boost::asio::ip::tcp::socket socket);

}  // namespace liga::web
