#include "commands/bots/named_bots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/admission/builder.hpp"
#include "liga/admission/reading/code_reader.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kLongestParameters = 4096;

bool is_name_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

bool is_parameter_name(std::string_view name) {
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
         std::ranges::all_of(name, is_name_letter);
}

bool has_whole_word(const std::string& text, const std::string& word) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) {
    if ((at == 0 || !is_name_letter(text[at - 1])) && !is_name_letter(text[at + word.size()])) return true;
  }
  return false;
}

// Returns where the colon before a bot's parameters is, or else the length of the text. A file that exists is taken as
// it is typed.
std::size_t end_of_file_in(const std::string& typed) {
  std::error_code ignored;
  if (fs::exists(typed, ignored)) return typed.size();
  const std::size_t first = typed.starts_with(admission::kCommandPrefix) ? admission::kCommandPrefix.size() : 1;
  for (std::size_t colon = first; (colon = typed.find(':', colon)) != std::string::npos; ++colon) {
    const std::size_t equals = typed.find('=', colon);
    if (equals != std::string::npos && is_parameter_name(typed.substr(colon + 1, equals - colon - 1))) return colon;
    // What follows a file's name is meant as parameters, even if it is written wrongly.
    if (!typed.starts_with(games::kHousePrefix) && fs::is_regular_file(typed.substr(0, colon), ignored)) return colon;
  }
  return typed.size();
}

referee::Parameters parameters_in(std::string_view text) {
  if (text.size() > kLongestParameters)
    throw UsageError(Message{"cli.parameter.long", {{"most", std::int64_t{kLongestParameters}}}});
  referee::Parameters parameters;
  for (const std::string_view each : split(text, ',')) {
    const std::size_t equals = each.find('=');
    if (equals == std::string_view::npos) throw UsageError(Message{"cli.parameter.form", {{"typed", excerpt(each)}}});
    const std::string name(each.substr(0, equals));
    std::string value(each.substr(equals + 1));
    expect_parameter_name(name);
    if (name == sandbox::kSeedVariable)
      value = to_string(Setting{.name = name, .least = 1, .most = referee::kLargestSeed}.parse(value));
    if (!parameters.emplace(name, value).second) throw UsageError(Message{"cli.parameter.twice", {{"name", name}}});
  }
  return parameters;
}

std::string name_for(const std::string& typed) {
  const std::string bot = typed.substr(0, end_of_file_in(typed));
  std::error_code ignored;
  fs::path stem = fs::is_directory(bot, ignored) ? fs::weakly_canonical(bot, ignored).filename() : fs::path(bot).stem();
  // A command goes by its last word, which is usually its script or its program.
  if (bot.starts_with(admission::kCommandPrefix)) stem = fs::path(bot.substr(bot.find_last_of(" :") + 1)).stem();
  if (stem.empty()) stem = "bot";
  if (stem.extension() == ".tar") stem = stem.stem();
  return printable(to_utf8((stem.native() + replace_all(typed.substr(bot.size()), "/", "_")).substr(0, 128)));
}

}  // namespace

void expect_parameter_name(const std::string& name) {
  if (!is_parameter_name(name)) throw UsageError(Message{"cli.parameter.name", {{"name", excerpt(name)}}});
}

void warn_of_unknown_parameters(const admission::Upload& bot, sandbox::Protection protection) {
  if (bot.parameters.empty() || !bot.command.empty()) return;
  const admission::CodeFiles code = admission::CodeReader(protection).code_in(bot);
  for (const auto& [name, value] : bot.parameters) {
    const auto may_read = [&word = name](const admission::CodeFile& file) {
      return file.is_unread || has_whole_word(file.text, word);
    };
    if (!code.empty() && name != sandbox::kSeedVariable && std::ranges::none_of(code, may_read))
      warn({"cli.parameter.unknown", {{"name", name}, {"bot", printable(bot.filename)}}});
  }
}

admission::Upload typed_bot(const std::string& typed, const games::Game& game) {
  const std::size_t end = end_of_file_in(typed);
  admission::Upload upload = admission::Upload::named(typed.substr(0, end), game);
  if (end < typed.size()) upload.parameters = parameters_in(std::string_view(typed).substr(end + 1));
  return upload;
}

admission::Upload typed_league_bot(const std::string& typed, const games::Game& game) {
  if (typed.starts_with(admission::kCommandPrefix)) throw UsageError(Message{"cli.league_bot.command"});
  if (end_of_file_in(typed) < typed.size()) throw UsageError(Message{"cli.league_bot.parameters"});
  return admission::Upload::named(typed, game);
}

NamedBots::NamedBots(std::vector<std::string> words, const games::Game& game) : typed(std::move(words)) {
  for (const std::string& bot : typed) {
    const std::string base = name_for(bot);
    std::string name = base;
    for (int copy = 2; std::ranges::count(names, name) != 0; ++copy) name = fmt::format("{}#{}", base, copy);
    names.push_back(name);
    uploads.push_back(typed_bot(bot, game));
  }
}

std::vector<Bot> NamedBots::build(LocalMachine& machine, const games::Game& game, const Settings& settings) {
  const std::vector<admission::BuildResult> built =
      admission::build_all(machine.programs, machine.protection, game, uploads, settings);
  std::vector<Bot> bots;
  for (std::size_t i = 0; i < built.size(); ++i) {
    const auto& program = built[i].program;
    if (!program)
      throw Refusal(Message{"cli.cannot_play", {{"bot", typed[i]}, {"reasons", say_all(built[i].refusal)}}});
    if (!built[i].warnings.empty()) print_stderr(fmt::format("{}: {}\n", names[i], say_all(built[i].warnings)));
    warn_of_unknown_parameters(uploads[i], machine.protection);
    bots.push_back({names[i], *program});
    // Only a source can be built again to explain a crash.
    if (!built[i].likeness) uploads[i] = {};
  }
  return bots;
}

Fixture table_for(const games::Game& game, const Settings& settings, std::size_t bots) {
  // The members are set one at a time, because g++ 12 destroys a nested braced list twice if an initialiser after it
  // throws.
  Fixture table;
  table.game = game.id();
  table.rules = game.settings_for(settings, bots);
  table.limits = Limits::from(settings);
  return table;
}

std::vector<std::vector<Bot>> lineups_against(const Bot& first, const Bot& second, const std::vector<Bot>& opponents,
                                              std::size_t seats) {
  std::vector<std::vector<Bot>> lineups;
  for (std::size_t next = 0; next < opponents.size(); ++next) {
    for (const Bot& version : {first, second}) {
      std::vector<Bot>& lineup = lineups.emplace_back(1, version);
      while (lineup.size() < seats) lineup.push_back(opponents[(next + lineup.size() - 1) % opponents.size()]);
    }
  }
  return lineups;
}

}  // namespace liga::cli
