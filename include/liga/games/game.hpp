#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/resources.hpp"
#include "liga/games/rules.hpp"
#include "liga/model/settings.hpp"

namespace liga::games {

// How a candidate did alone against a state of one seat.
struct Attempt {
  std::optional<Fault> fault;
  bool awaited_input = false;           // it ran out of time asleep in a read of its input
  std::string sent;                     // the last line that it was sent
  std::optional<std::string> received;  // its answer to that line
};

// A trial must be passed, and counts towards what the candidate is told of its time and memory. A probe bends the
// protocol, to find out which misreading of it would explain a failed trial.
enum class Purpose { trial, probe };

// Plays the candidate, in a fresh process, in the only seat of a state.
using Candidate = std::function<Attempt(State&, TimeControl, Purpose)>;

struct HouseBot {
  std::string name;
  std::string style;
  std::string_view file;  // its source, among the resources
};

// Everything that Liga knows of one game. Outside a game's own folder, only the list behind all() names it.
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

  // Settings that `given` lacks take their defaults. Throws UsageError for one that is out of range.
  [[nodiscard]] std::unique_ptr<Rules> rules(const Settings& given) const {
    return make_rules(Settings::of(settings, given));
  }
  // Throws UsageError with the nearest name.
  [[nodiscard]] const HouseBot& house_bot(std::string_view bot) const;
};

// The game's starter in each language, among the resources. The first is the house bot.
std::vector<Resource> starters(const Game& game);

// The first is the default.
const std::vector<Game>& all();
// Throws UsageError with the nearest name.
const Game& named(std::string_view name);

}  // namespace liga::games
