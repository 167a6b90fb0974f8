#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/resources.hpp"
#include "liga/games/build_addition.hpp"
#include "liga/games/exchange.hpp"
#include "liga/games/judge_program.hpp"
#include "liga/games/log_format.hpp"
#include "liga/games/restarts.hpp"
#include "liga/games/rules.hpp"
#include "liga/model/limits.hpp"
#include "liga/model/program.hpp"
#include "liga/model/settings.hpp"

// The description of a game. A Catalogue owns each Game and never changes it, so any thread may use it and its parts.
namespace liga::games {

struct Replay;

// The result of playing a candidate, a program that awaits admission, in one trial or probe.
struct TrialAttempt {
  std::optional<Fault> fault;
  bool awaited_input = false;           // True if it ran out of time while asleep in a read of its input.
  std::string sent;                     // The last line that the candidate was sent.
  std::optional<std::string> received;  // The candidate's answer to that line, if it gave one.
};

// A candidate must pass each trial, and its time and memory there are reported to its author. A probe alters the
// protocol, to find out which misreading of the protocol would explain a failed trial.
enum class TrialPurpose { trial, probe };

// Plays the candidate in a fresh process. Only one seat of the state may ever be due, and the candidate takes it.
using CandidatePlayer = std::function<TrialAttempt(State&, TimeControl, TrialPurpose)>;

// The prefix of a house bot's name, wherever a file or an entrant could be meant instead.
constexpr std::string_view kHousePrefix = "house:";

// A bot that comes with a game.
struct HouseBot {
  HouseBot(std::string bot, Message words, std::vector<File> sources)
      : name(std::move(bot)), style(std::move(words)), files(std::move(sources)) {}
  // Takes the source from the embedded resources. `prelude` goes before it, where one file makes several bots.
  HouseBot(std::string bot, Message words, std::string_view path, const std::string& prelude = "");

  [[nodiscard]] std::string full_name() const { return std::string(kHousePrefix) + name; }

  std::string name;
  Message style;
  std::vector<File> files;
};

// The transport of a game whose bots connect to the referee over TCP, each in a network of its own.
struct TcpTransport {
  struct Client {
    std::string host;  // The address that the bot must connect from.
    int port = 0;
    std::vector<std::string> arguments;
  };

  // A seat is sent one block that starts each deal, from the first deal until the seat is out.
  enum class Place { starts_deal, within_deal, ends_match };

  int port = 0;  // The referee's port, on 127.0.0.1.
  // An answer is one read of at most this many bytes. The referee waits for no line ending.
  std::size_t longest_read = 0;
  // A seat is sent whole blocks, each in one write. This returns the length of the first block in `bytes`.
  std::size_t (*length_of_block)(std::string_view bytes) = nullptr;
  Place (*place_of_block)(std::string_view block) = nullptr;
  std::vector<Client> clients{};  // One for each seat.
};

// How to run the programs of a game whose entries may bring their own build.
struct Packaging {
  std::string executable;  // The file that such a build must leave, and that Liga starts.
  std::string profile;     // The sandbox profile for every program of the game.
};

// One way for a person to play a game.
struct HumanMode {
  std::string name;
  std::vector<std::string> settings;  // KEY=VALUE texts, which include the usual number of deals.
  Seats seats = 0b1;                  // The person's seats. They see the table from the first.
  std::string opponent{};             // The default house bot for the other seats, a partner's included.
  int leg = 1;
};

// Everything that Liga knows of one game. Outside a game's own folder, only built_in_games() names it.
struct Game {
  std::string name;
  std::vector<Setting> settings;
  std::int64_t repeat = 1;  // A new league's number of fixtures for each table of entrants.
  std::vector<HouseBot> house_bots;
  std::vector<std::string> first_opponents;  // The house bots that a new upload practises against.

  // These four functions take complete settings, which Settings::of() has made from `settings`. A game with a judge
  // has neither make_rules nor run_trials.
  std::function<std::unique_ptr<Rules>(const Settings&)> make_rules;
  std::function<std::unique_ptr<LogFormat>(const Settings&)> make_log_format;
  // Runs admission's trials. Returns the reasons to refuse the candidate, or nothing if it passed them all.
  std::function<std::vector<Message>(const Settings&, const CandidatePlayer&)> run_trials;
  // Returns the data for the game's template web/rules.mustache, apart from the settings.
  std::function<Json(const Settings&, Locale)> rules_page;

  // Only a game with a judge has the next five. The last two do what liga/games/replay.hpp promises of every game.
  std::shared_ptr<const judged::GameDefinition> judged{};
  std::optional<Digest> version{};
  std::function<TableShape(const Settings&)> make_table{};
  Replay (*replay)(const Game&, const Match&, const judged::StartJudge&) = nullptr;
  std::map<int, DealExchanges> (*exchanges_in)(const Game&, const Match&, DealRange) = nullptr;

  // The name of the setting that gives the most entrants at a table, if the game can also be played by fewer.
  std::string seats_setting{};
  Limits limits{};  // A new league's limits.
  std::optional<TcpTransport> tcp{};
  std::optional<Restarts> restarts{};
  std::optional<Packaging> packaging{};
  std::vector<BuildAddition> build_additions{};
  bool legs_share_luck = true;
  std::vector<std::string> demo_settings{};
  std::vector<HumanMode> human_modes{};
  // The settings that are newer than the first logs, each with the value to assume when a log lacks it.
  std::vector<Settings::NamedValue> implied_in_old_logs{};
  // Maps the other games' house bots to their games, for the error of house_bot(). The Catalogue fills it.
  std::map<std::string, std::string, std::less<>> foreign_house_bots{};
  // The words of a game that has no sentences among Liga's own, by the keys that word() takes.
  std::map<std::string, Message, std::less<>> words{};

  [[nodiscard]] GameId id() const { return {name, version}; }
  // Returns the game's "title" or "pitch", or its words for "bot.NAME", "setting.NAME" or "sitting.NAME".
  [[nodiscard]] Message word(const std::string& key) const;
  // Returns the code of a sentence that speaks of deals, or for a game with a judge that of its variant about turns.
  [[nodiscard]] std::string sentence_code(const std::string& code) const { return judged ? code + ".by_turns" : code; }
  // Returns the folder of src/games whose templates show the game.
  [[nodiscard]] std::string template_folder() const { return judged ? "judged" : name; }
  // Returns the fewest entrants that can play a match under these settings.
  [[nodiscard]] std::int64_t fewest_entrants(const Settings& given) const;

  // Returns the game's own settings from `given`, adjusted for a table of `bots` bots.
  [[nodiscard]] Settings settings_for(const Settings& given, std::size_t bots) const;

  // In these three, settings that `given` lacks take their defaults. They throw UsageError for a wrong setting.
  [[nodiscard]] TableShape table(const Settings& given) const;
  // Only a game whose rules are compiled in has these.
  [[nodiscard]] std::unique_ptr<Rules> rules(const Settings& given) const {
    return make_rules(Settings::of(settings, given));
  }
  [[nodiscard]] std::unique_ptr<LogFormat> log_format(const Settings& given) const {
    return make_log_format(Settings::of(settings, given));
  }
  // Finds a house bot by its name, with or without kHousePrefix. Throws UsageError with the nearest name.
  [[nodiscard]] const HouseBot& house_bot(std::string_view bot) const;
};

// A bot for a contestant to copy.
struct Starter {
  std::string path;
  std::string content;
};

// Returns the game's starter bot in each programming language, with its comments in `locale`. If there is a house bot
// "starter", the first is its source.
std::vector<Starter> starters(const Game& game, Locale locale);

// Returns the label of a setting of the game or of every league, or with `word` the label of one of its values.
Message label_of(const Game& game, const Setting& setting, const std::string& word = "");

}  // namespace liga::games
