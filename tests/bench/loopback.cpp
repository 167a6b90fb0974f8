// The least that a dealer of Hold'em must do: start eight bots, write each its blocks of a match of 600 hands, and read
// the answers. The blocks are made beforehand, and it has no clock, pacing or sandbox. It prints the seconds taken.
// Usage: liga-loopback BOT, which must always call.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <spawn.h>
#include <sys/wait.h>

#include <iostream>

#include "liga/core/descriptor.hpp"
#include "liga/core/error.hpp"
#include "liga/games/game.hpp"
#include "support/games.hpp"

namespace liga {
namespace {

constexpr std::size_t kSeats = 8;

struct Block {
  std::size_t seat;
  std::string text;
  bool is_question = false;
};

void require(bool worked, const char* what) {
  if (!worked) throw_host_error(what, errno);
}

std::vector<Block> blocks_of_a_match() {
  const games::Game& game = test::catalogue().named("holdem");
  const games::TcpTransport tcp = game.tcp.value_or(games::TcpTransport());
  Settings settings = Settings::of(game.settings);
  settings.set("bankroll", 1'000'000);
  const KeyedShuffler shuffler(SecretKey::random());
  const auto rules = game.rules(settings);
  std::vector<Block> blocks;
  for (const auto state = rules->start(shuffler, 1);; state->advance()) {
    for (std::size_t seat = 0; seat < kSeats; ++seat) {
      std::string text;
      state->tell(games::seat_at(seat), {}, text);
      if (state->due()[seat])
        state->answer(games::seat_at(seat),
                      text.empty() ? "reg: " + tcp.clients[seat].arguments[4] + " bot need_notify" : "call");
      for (; !text.empty(); text.erase(0, blocks.back().text.size()))
        blocks.push_back({seat, text.substr(0, tcp.length_of_block(text)), text.starts_with("inquire/")});
    }
    if (state->over()) return blocks;
  }
}

void hear(const Descriptor& socket) {
  std::array<char, 64> answer;
  require(::recv(socket.get(), answer.data(), answer.size(), 0) > 0, "read an answer");
}

Descriptor seat(const char* bot) {
  const Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  require(::bind(listener.get(), generic, size) == 0 && ::listen(listener.get(), 1) == 0 &&
              ::getsockname(listener.get(), generic, &size) == 0,
          "listen");
  const std::string port = std::to_string(ntohs(address.sin_port));
  const std::array<const char*, 7> command = {bot, "127.0.0.1", port.c_str(), "127.0.0.1", "0", "1111"};
  require(::posix_spawn(nullptr, bot, nullptr, nullptr, const_cast<char**>(command.data()), environ) == 0,
          "start a bot");
  Descriptor socket(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
  const int yes = 1;
  require(::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) == 0, "accept");
  hear(socket);
  return socket;
}

double seconds_with(const char* bot) {
  const std::vector<Block> blocks = blocks_of_a_match();
  const auto began = std::chrono::steady_clock::now();
  std::array<Descriptor, kSeats> sockets;
  for (Descriptor& socket : sockets) socket = seat(bot);
  for (const Block& block : blocks) {
    require(::send(sockets[block.seat].get(), block.text.data(), block.text.size(), 0) > 0, "write a block");
    if (block.is_question) hear(sockets[block.seat]);
  }
  for (std::size_t ended = 0; ended < kSeats; ++ended) ::wait(nullptr);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace
}  // namespace liga

int main(int count, char** words) try {
  if (count != 2) throw std::invalid_argument("usage: liga-loopback BOT");
  std::cout << liga::seconds_with(words[1]) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
