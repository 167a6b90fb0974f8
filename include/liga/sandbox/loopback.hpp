#pragma once

#include <netinet/in.h>

#include <cstdint>
#include <optional>

#include "liga/core/confinement.hpp"
#include "liga/core/descriptor.hpp"

namespace liga::sandbox {

// Liga's side of the network that one tree has to itself. Its ProcessTree owns it, one thread uses it, and nothing here
// blocks. With namespaces the connections are TCP. Under Landlock they are Unix streams that pass for TCP.
class Loopback {
 public:
  struct Connection {
    Descriptor socket;
    sockaddr_in peer{};
  };

  // `diagnostics` asks the kernel about a namespace's sockets, and may be closed.
  Loopback(Confinement confinement, int port, Descriptor listener, Descriptor diagnostics)
      : is_tcp_(confinement == Confinement::namespaces),
        port_(port),
        listener_(std::move(listener)),
        diagnostics_(std::move(diagnostics)) {}

  // Returns a descriptor that becomes readable when the program connects.
  [[nodiscard]] int events() const { return listener_.get(); }
  // Returns the next connection, if one waits. Throws HostError if the host has no room for it.
  std::optional<Connection> accept();
  void stop_listening() { listener_.close(); }

  // Returns whether the program has read all the `written` bytes, or nothing if the kernel will not say.
  [[nodiscard]] std::optional<bool> has_read_all(const Connection& connection, std::uint64_t written) const;
  // Drops what the program has sent so far.
  void discard_input(const Connection& connection) const;
  // The program's own system may hold its next bytes back until the last are acknowledged.
  void acknowledge(const Connection& connection) const;

 private:
  bool is_tcp_;
  int port_;
  Descriptor listener_;
  Descriptor diagnostics_;
};

}  // namespace liga::sandbox
