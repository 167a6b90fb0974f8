#include "liga/games/judged/make_game.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "judged/display.hpp"
#include "judged/log_format.hpp"
#include "judged/replay.hpp"
#include "judged/terms.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/spelling.hpp"

namespace liga::games::judged {
namespace {

[[noreturn]] void refuse_missing(const GameDefinition& definition, const std::string& path) {
  std::vector<std::string> paths;
  for (const File& file : definition.folder.files) paths.push_back(file.path);
  throw UsageError(at_place(verbatim(kManifestFile), no_such("file", path, paths)));
}

void expect_named_files(const GameDefinition& definition) {
  const Manifest& manifest = definition.manifest;
  if (definition.files_at(manifest.judge).empty()) refuse_missing(definition, manifest.judge);
  for (const std::string& path : manifest.other_paths()) {
    const bool is_program = std::ranges::count(manifest.house, path, &Manifest::HouseEntry::path) != 0;
    if (is_program ? definition.files_at(path).empty() : definition.file(path) == nullptr)
      refuse_missing(definition, path);
    if (!is_program) (void)definition.text_of(path);
  }
}

// A person may take the first or the second seat of two. At a table of any other size they take the first.
std::vector<HumanMode> human_modes_of(const Manifest& manifest, std::map<std::string, Message, std::less<>>& words) {
  const std::string opponent = manifest.house.empty() ? "" : manifest.house.front().name;
  std::vector<HumanMode> modes;
  for (std::int64_t seats = manifest.least_seats; seats <= manifest.most_seats; ++seats) {
    for (int leg = 1; leg <= (seats == 2 ? 2 : 1); ++leg) {
      const std::string kind = seats == 1 ? "alone" : seats > 2 ? "table" : leg == 1 ? "first" : "second";
      HumanMode mode{.name = seats > 2 ? kind + std::to_string(seats) : kind, .opponent = opponent, .leg = leg};
      if (const std::string setting = seats_setting_of(manifest); !setting.empty())
        mode.settings = {setting + '=' + std::to_string(seats)};
      words["sitting." + mode.name] = {"judged.sitting." + kind, {{"seats", seats}}};
      modes.push_back(std::move(mode));
    }
  }
  return modes;
}

void add_settings(const Manifest& manifest, Game& game) {
  for (const Manifest::OwnSetting& own : manifest.settings) {
    const std::string key = "setting." + own.definition.name;
    game.settings.push_back(own.definition);
    game.words[key] = own.label.message();
    for (const std::string& word : own.definition.words)
      game.words[key + '.' + word] = own.is_flag ? Message{"judged.flag." + word} : verbatim(word);
  }
  for (Setting& setting : table_settings_of(manifest)) {
    const bool is_per_move = setting.name == "time_ms" && manifest.clock.per == TimeControl::Per::move;
    const Message label{"judged.setting." + (is_per_move ? "move_ms" : setting.name)};
    setting.meaning = label.text();
    game.words["setting." + setting.name] = label;
    game.settings.push_back(std::move(setting));
  }
}

}  // namespace

Game make_game(std::vector<File> files, std::optional<Program> judge) {
  std::ranges::sort(files, {}, &File::path);
  const auto definition = std::make_shared<GameDefinition>();
  definition->folder = {.entry = std::string(kManifestFile), .files = std::move(files)};
  const File* described = definition->file(kManifestFile);
  if (described == nullptr) throw UsageError(Message{"manifest.none"});
  const Manifest& manifest = definition->manifest = Manifest::parse(described->content.read(kLargestText));
  expect_named_files(*definition);
  definition->version = digest_of(definition->folder.packed());
  if (judge) definition->judge = {*judge, digest_of(judge->packed())};

  protocols::Protocol::Traits traits = manifest.protocol->traits();
  Game game{.name = manifest.name,
            .repeat = manifest.repeat,
            .make_log_format =
                [definition](const Settings& settings) {
                  return std::make_unique<JudgedLogFormat>(Terms(*definition, settings));
                },
            .rules_page = [definition](const Settings& settings,
                                       Locale locale) { return rules_page(Terms(*definition, settings), locale); },
            .judged = definition,
            .version = definition->version,
            .make_table = [definition](const Settings& settings) { return Terms(*definition, settings).table(); },
            .replay = replay_transcript,
            .exchanges_in = exchanges_in_transcript,
            .seats_setting = seats_setting_of(manifest),
            .limits = manifest.limits,
            .restarts = std::move(traits.restarts),
            .build_additions = std::move(traits.build_additions),
            .legs_share_luck = manifest.is_repeatable};
  game.words["title"] = manifest.title.message();
  game.words["pitch"] = manifest.summary ? manifest.summary->message() : Message{"judged.pitch"};
  add_settings(manifest, game);
  for (const Manifest::HouseEntry& bot : manifest.house) {
    const Message style = bot.style ? bot.style->message() : Message{"judged.house_bot"};
    game.house_bots.emplace_back(bot.name, style, definition->files_at(bot.path));
    game.words["bot." + bot.name] = style;
  }
  if (!manifest.house.empty()) game.first_opponents = {manifest.house.front().name};
  game.human_modes = human_modes_of(manifest, game.words);
  return game;
}

}  // namespace liga::games::judged
