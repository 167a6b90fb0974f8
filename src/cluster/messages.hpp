#pragma once

#include <set>

#include "liga/core/error.hpp"
#include "liga/model/fixture_player.hpp"
#include "traits.hpp"

namespace liga::cluster {

// What a daemon and its workers say to each other. Each message is a line of JSON, which bytes may follow.

constexpr const char* kHello = "liga.hello";      // a Hello, answered by a Welcome
constexpr const char* kRollCall = "liga.roll";    // asks each worker for a Hello at once
constexpr const char* kWork = "liga.work.";       // and a queue's name: an Assignment, through the stream
constexpr const char* kProgram = "liga.program";  // a Piece with no bytes, answered by one with them
constexpr const char* kOutcome = "liga.outcome";  // a Piece, answered by one whose offset says what is wanted next
constexpr const char* kAnyDaemon = "liga.who";  // a daemon's id, or {} from one that is joining; answered by any other

constexpr std::chrono::seconds kHeartbeat{1};
constexpr std::chrono::seconds kGoneAfter{5};
constexpr std::chrono::seconds kRedeliveryAfter{8};
constexpr std::uint64_t kLargestWhole = 256 * 1024 * 1024UL;

// What the readers below throw.
class BadMessage : public Error {
 public:
  using Error::Error;
};

// A daemon and a worker each have a random id, which is new whenever it starts.
std::string new_id();

// A worker's heartbeat. Of another protocol version, only the id, the name and the version are read.
struct Hello {
  std::string id;
  std::string name;
  Traits traits;
  std::int64_t slots = 0;  // 0 as it leaves
  std::string daemon{};
  std::set<std::int64_t> in_hand{};  // that daemon's tickets
};

struct Welcome {
  std::string daemon;
  std::string set_aside;
  std::map<std::string, std::string> consumers{};  // of the queues that this worker may take from, by their subjects
};

struct Assignment {
  std::string daemon;
  Fixture fixture;
};

// Part of a packed program, which is named by its digest, or of an outcome, which is named by outcome_name().
struct Piece {
  std::string worker;
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t total = 0;  // 0 for a program that the daemon does not have
  std::string bytes{};
};

std::string outcome_name(const std::string& daemon, std::int64_t ticket);

using RemoteOutcome = std::variant<Record, Void>;

std::string encode(const Hello& hello);
std::string encode(const Welcome& welcome);
std::string encode(const Assignment& assignment);
std::string encode(const Piece& piece);
std::string encode(const RemoteOutcome& outcome);

Hello read_hello(std::string_view body);
Welcome read_welcome(std::string_view body);
Assignment read_assignment(std::string_view body);
Piece read_piece(std::string_view body);
// The game, the rules and the key do not travel back: they are the fixture's.
RemoteOutcome read_outcome(std::string_view body, const Fixture& fixture);

}  // namespace liga::cluster
