#pragma once

#include <netinet/in.h>

#include <deque>

#include "helper/call.hpp"
#include "helper/request.hpp"

namespace liga::sandbox::helper {

// Stands in for a loopback network on which only the referee listens. A program that asks for a TCP socket gets one end
// of a pair of Unix sockets, which can address nothing. When it connects to the referee's port, Liga gets the other
// end, with the address that the program had bound.
class SocketCalls {
 public:
  // Sends Liga a `network` report with the socket on which those ends arrive.
  explicit SocketCalls(const Request& request);

  // Answers any of kSocketCalls.
  Answer answer(const Call& call);

 private:
  struct Socket {
    ino_t inode = 0;       // of the program's end
    Descriptor other_end;  // open until the program has connected
    sockaddr_in address{AF_INET};
  };

  Answer make_socket(const Call& call);
  Answer connect(Socket& socket, const sockaddr_in& wanted);

  sockaddr_in referee_;
  Descriptor connections_;
  std::deque<Socket> sockets_;
  int connected_ = 0;
};

}  // namespace liga::sandbox::helper
