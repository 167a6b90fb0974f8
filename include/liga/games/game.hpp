#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/resources.hpp"
#include "liga/games/rules.hpp"
#include "liga/model/limits.hpp"
#include "liga/model/settings.hpp"

namespace liga::games {

// How a candidate did alone against a state of one seat.
struct TrialAttempt {
  std::optional<Fault> fault;
  bool awaited_input = false;           // it ran out of time asleep in a read of its input
  std::string sent;                     // the last line that it was sent
  std::optional<std::string> received;  // its answer to that line
};

// A trial must be passed, and counts towards what the candidate is told of its time and memory. A probe bends the
// protocol, to find out which misreading of it would explain a failed trial.
enum class TrialPurpose { trial, probe };

// Plays the candidate, in a fresh process, in the only seat of a state that is ever due.
using Candidate = std::function<TrialAttempt(State&, TimeControl, TrialPurpose)>;

// What a house bot's name begins with, wherever a file or an entrant could be meant instead.
constexpr std::string_view kHouse = "house:";

struct HouseBot {
  std::string name;
  std::string style;
  std::string_view file;  // its source, among the resources
  std::string prelude{};  // lines to put before that, where one file makes several bots

  [[nodiscard]] std::string full_name() const { return std::string(kHouse) + name; }
  [[nodiscard]] std::string source() const { return prelude + std::string(resource(file)); }
};

// A game whose bots connect to the referee, each in a network of its own, and do not use their standard streams.
struct Tcp {
  struct Client {
    std::string host;  // where it must connect from
    int port = 0;
    std::vector<std::string> arguments;
  };

  int port = 0;  // of the referee, on 127.0.0.1
  // An answer is one read of at most this much, with no ending to wait for.
  std::size_t longest_read = 0;
  // What a seat is told is whole blocks, each of which is one write. Gives the length of the first.
  std::size_t (*length_of_block)(std::string_view bytes) = nullptr;
  std::vector<Client> clients{};  // by seat
};

// A game whose entries may bring their own build.
struct Packaging {
  std::string executable;  // the name of what that leaves to be started
  std::string profile;     // of the sandbox, for every program of the game
};

// One way for a person to play a game.
struct HumanMode {
  std::string name;
  std::vector<std::string> settings;  // KEY=VALUE, with the usual number of deals
  Seats seats = 0b1;                  // the person's; they see the table from the first
  std::string opponent{};             // the usual house bot, which also partners the person
};

// Everything that Liga knows of one game. Outside a game's own folder, only built_in_games() names it.
struct Game {
  std::string name;
  std::vector<Setting> settings;
  std::int64_t repeat = 1;  // a new league's fixtures for each table of entrants
  std::vector<HouseBot> house_bots;
  std::vector<std::string> first_opponents;  // the house bots that a new upload practises against

  // Both take settings that Settings::of() has made from `settings`.
  std::function<std::unique_ptr<Rules>(const Settings&)> make_rules;
  // Admission's trials. Gives the reasons to refuse the candidate, or nothing if it passed them all.
  std::function<std::vector<Message>(const Settings&, const Candidate&)> examine;

  // What the game's template web/rules.mustache shows, besides the settings.
  std::function<Json(const Settings&, Locale)> explain;

  // The setting, if there is one, that gives the most entrants at a table. A table may then be short.
  std::string seats_setting{};
  Limits limits{};  // a new league's
  std::optional<Tcp> tcp{};
  std::optional<Packaging> packaging{};
  std::vector<std::string> demo_settings{};
  std::vector<HumanMode> human_modes{};
  // The settings that were added after logs were first written, each with the value that a log means by lacking it.
  std::vector<Settings::NamedValue> implied_in_old_logs{};
  // The names of the other games' house bots, each with its game, for the error of house_bot(). A Catalogue fills it.
  std::map<std::string, std::string, std::less<>> foreign_house_bots{};

  // The game's own settings among `given`, for a table of so many bots.
  [[nodiscard]] Settings seated(const Settings& given, std::size_t bots) const;

  // Settings that `given` lacks take their defaults. Throws UsageError for one that is out of range.
  [[nodiscard]] std::unique_ptr<Rules> rules(const Settings& given) const {
    return make_rules(Settings::of(settings, given));
  }
  // With or without kHouse. Throws UsageError with the nearest name.
  [[nodiscard]] const HouseBot& house_bot(std::string_view bot) const;
};

// The game's starter in each language, among the resources. The first is the house bot.
std::vector<Resource> starters(const Game& game);

}  // namespace liga::games
