#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include <list>

#include "api.hpp"

namespace liga::web {

// One client. Only the network thread touches it.
class Client {
 public:
  virtual ~Client() = default;

  // It has sent nothing, or not yet a whole header, so nothing is lost by dropping it.
  [[nodiscard]] virtual bool is_idle() const = 0;
  virtual void drop() = 0;
  // Does nothing unless it is listening for events.
  virtual void send_events(const std::string& text) = 0;
};

// What the clients share. The members are in this order so that work in the lanes ends before what it uses.
struct Server {
  explicit Server(Options options) : api(std::move(options)) {}

  Api api;
  std::list<Client*> clients;  // the least recently busy first
  std::uint64_t body_bytes = 0;
  int listeners = 0;
  int password_jobs = 0;
  boost::asio::io_context network{1};
  boost::asio::thread_pool reading{3};
  boost::asio::thread_pool writing{2};
  boost::asio::thread_pool passwords{2};
};

// Serves one connection until it closes.
void serve(Server& server, boost::asio::ip::tcp::socket socket);

}  // namespace liga::web
