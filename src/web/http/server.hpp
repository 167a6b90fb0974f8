#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include <list>
#include <optional>
#include <string>

#include "api.hpp"

namespace liga::web {

// One client. Only the network thread touches it.
class Client {
 public:
  virtual ~Client() = default;

  // No work for it has begun, or its answer has been sent, so nothing is lost by dropping it.
  [[nodiscard]] virtual bool is_idle() const = 0;
  virtual void drop() = 0;
  // Nothing unless it is listening for events, and only then may it be sent any.
  [[nodiscard]] virtual const std::optional<Subscription>& subscription() const = 0;
  virtual void send_events(const std::string& text) = 0;
};

// What the clients share. The members are in this order so that the threads' work ends before what it uses.
struct Server {
  explicit Server(Options options) : api(std::move(options)) {}

  // Each kind of slow work has threads of its own, so that no other request waits for it.
  boost::asio::thread_pool& threads_for(const Route& route, const Request& request) {
    if (route.lane == Route::Lane::upload && request.body.size() > BodyBudget::kLargestInMemory) return large_uploads;
    if (route.lane == Route::Lane::upload || route.lane == Route::Lane::writing) return writing;
    if (route.lane == Route::Lane::downloading) return downloads;
    return route.lane == Route::Lane::passwords ? passwords : reading;
  }

  Api api;
  std::list<Client*> clients;  // the least recently busy first
  int listeners = 0;
  int password_jobs = 0;
  boost::asio::io_context network{1};
  boost::asio::thread_pool reading{3};
  boost::asio::thread_pool writing{2};
  boost::asio::thread_pool passwords{2};
  boost::asio::thread_pool downloads{2};
  // With one thread, the database is free for other writers while each upload is being compressed.
  boost::asio::thread_pool large_uploads{1};
  boost::asio::thread_pool spooling{1};  // moves pieces of bodies to and from their files
};

// Serves one connection until it closes.
void serve(Server& server, boost::asio::ip::tcp::socket socket);

}  // namespace liga::web
