#pragma once

#include <set>

#include "liga/core/error.hpp"
#include "liga/games/catalogue.hpp"
#include "liga/model/fixture_player.hpp"
#include "machine_info.hpp"

namespace liga::cluster {

// These are the subjects and messages between a daemon and its workers. A message is a line of JSON, then any bytes.

constexpr const char* kHelloSubject = "liga.hello";        // a Hello, answered by a Welcome
constexpr const char* kHelloRequestSubject = "liga.roll";  // asks each worker for a Hello at once
constexpr const char* kWorkSubject = "liga.work.";         // with a queue's name appended: an Assignment, in the stream
constexpr const char* kProgramSubject = "liga.program";    // a Piece with no bytes, answered by one with them
constexpr const char* kOutcomeSubject = "liga.outcome";    // a Piece, answered by one with the next offset
constexpr const char* kDaemonSubject = "liga.who";         // a daemon's id, or {} as it joins; other daemons answer

constexpr std::chrono::seconds kHeartbeat{1};
constexpr std::chrono::seconds kGoneAfter{5};
constexpr std::chrono::seconds kRedeliveryAfter{8};
constexpr std::uint64_t kLargestTransfer = 256 * 1024 * 1024UL;

// The read_ functions below throw this for a malformed message.
class BadMessage : public Error {
 public:
  using Error::Error;
};

// A daemon and a worker each have a random id, which is new whenever it starts.
std::string new_id();

// A worker sends this as its heartbeat. If its protocol differs, only the id, the name and the version are read.
struct Hello {
  std::string id;
  std::string name;
  MachineInfo machine;
  std::int64_t slots = 0;  // 0 when the worker leaves
  std::string daemon{};
  std::set<std::int64_t> held_tickets{};  // the fixtures that the worker holds for `daemon`
};

// The daemon answers each Hello with this. `set_aside` is empty, or else says why the worker gets no fixtures.
struct Welcome {
  std::string daemon;
  std::string set_aside;
  std::map<std::string, std::string> consumers{};  // the consumers that the worker may pull from, by subject
};

struct Assignment {
  std::string daemon;
  Fixture fixture;
  std::optional<Digest> judge{};  // the built judge of the fixture's game, if the game has one

  // Makes the assignment of a fixture whose game is in `games`.
  static Assignment of(std::string daemon, Fixture fixture, const games::Catalogue& games);
  // Returns all that a worker must fetch: the bots, and a judged game's files and judge.
  [[nodiscard]] std::vector<Digest> programs() const;
};

// Holds part of a packed program, which is named by its digest, or of an outcome, which is named by outcome_name().
struct Piece {
  std::string worker;
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t total = 0;  // 0 for a program that the daemon does not have
  std::string bytes{};
};

std::string outcome_name(const std::string& daemon, std::int64_t ticket);

using RemoteOutcome = std::variant<FixtureRecord, VoidReason>;

std::string encode(const Hello& hello);
std::string encode(const Welcome& welcome);
std::string encode(const Assignment& assignment);
std::string encode(const Piece& piece);
std::string encode(const RemoteOutcome& outcome);

Hello read_hello(std::string_view body);
Welcome read_welcome(std::string_view body);
Assignment read_assignment(std::string_view body);
Piece read_piece(std::string_view body);
// A worker does not send back the game, the rules or the key, so they are taken from `fixture`.
RemoteOutcome read_outcome(std::string_view body, const Fixture& fixture);

}  // namespace liga::cluster
