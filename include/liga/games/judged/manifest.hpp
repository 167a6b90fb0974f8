#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "liga/games/protocols/protocol.hpp"
#include "liga/model/limits.hpp"
#include "liga/model/settings.hpp"

namespace liga::games::judged {

constexpr std::string_view kManifestFile = "game.jsonc";

// Words, or the path of a file, that an author may give for each language. Where only one is given, both have it.
struct TranslatedText {
  std::string en;
  std::string pl;

  // Reads a string, or an object with the keys "en" and "pl". Returns nothing for any other value.
  static std::optional<TranslatedText> from(const Json& value);
  [[nodiscard]] const std::string& in(Locale locale) const { return locale == Locale::pl ? pl : en; }
  [[nodiscard]] Message message() const { return in_each_locale(en, pl); }
};

// What a game's game.jsonc says, as docs/judges.md describes it. Paths are relative to the game's folder. It is a plain
// value that any thread may use.
struct Manifest {
  struct OwnSetting {
    Setting definition;
    TranslatedText label;
    bool is_flag = false;  // A flag's words are "true" and "false", and the judge is sent it as a JSON boolean.
  };
  struct HouseEntry {
    std::string name;
    std::string path;
    std::optional<TranslatedText> style;
  };

  // Throws UsageError, which names the key and what is wrong with it.
  static Manifest parse(std::string_view bytes);

  // Returns whether each bot plays by itself, so that bots are compared by their scores on the same seed.
  [[nodiscard]] bool is_solo() const { return most_seats == 1; }
  // Returns the paths that the manifest names for any purpose but the judge's.
  [[nodiscard]] std::vector<std::string> other_paths() const;

  std::string name;
  std::string judge;
  std::shared_ptr<const protocols::Protocol> protocol;
  std::int64_t least_seats = 0;
  std::int64_t most_seats = 0;
  TranslatedText title;
  std::optional<TranslatedText> summary;
  TimeControl clock;
  std::vector<OwnSetting> settings;
  std::vector<HouseEntry> house;
  std::vector<TranslatedText> starters;
  std::optional<TranslatedText> rules;
  std::string viewer;            // This is empty if the game has no viewer of its own.
  std::string export_extension;  // This is empty if the judge writes no export.
  bool has_public_frames = false;
  bool is_told_of_faults = false;
  bool is_repeatable = true;  // Whether the judge says the same whenever it is given the same.
  bool is_foreign = false;    // Whether the judge was written for another site.
  Limits limits;
  std::int64_t repeat = 1;
};

// Returns whether `name` may be that of a game, a setting or a house bot.
bool is_plain_name(std::string_view name);

}  // namespace liga::games::judged
