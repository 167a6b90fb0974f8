// Calls every bet, whatever it holds.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

// Connects from the address and port that it was given, and registers.
int join(char** argv) {
  const auto address = [](const char* host, const char* port) {
    return sockaddr_in{AF_INET, htons(static_cast<std::uint16_t>(std::stoi(port))), {inet_addr(host)}, {}};
  };
  const sockaddr_in dealer = address(argv[1], argv[2]);
  const sockaddr_in own = address(argv[3], argv[4]);
  const int wire = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(wire, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
      connect(wire, reinterpret_cast<const sockaddr*>(&dealer), sizeof dealer) != 0)
    return -1;
  dprintf(wire, "reg: %s caller \n", argv[5]);
  return wire;
}

int main(int argc, char** argv) {
  const int wire = argc == 6 ? join(argv) : -1;
  FILE* input = fdopen(wire, "r");
  if (input == nullptr) return 1;
  for (char line[256]; std::fgets(line, sizeof line, input) != nullptr && std::strcmp(line, "game-over \n") != 0;) {
    if (std::strcmp(line, "/inquire \n") == 0) dprintf(wire, "call \n");
  }
}
