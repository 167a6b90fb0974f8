#include "bot_mode.hpp"

#include "building/build_cache.hpp"
#include "liga/referee/referee.hpp"

namespace liga::admission {

std::optional<games::BotMode> find_mode(const referee::ProgramCache& programs, sandbox::Protection protection,
                                        const games::Game& game, const Settings& settings, const Digest& program) {
  Fixture fixture{.game = game.id(),
                  .rules = Settings::of(game.settings, settings),
                  .key = SecretKey::from_seed("trial"),
                  .limits = Limits::from(Settings::of(game.limits.definitions(), settings))};
  fixture.bots.assign(game.table(fixture.rules).entrants, {"", program});
  referee::Referee referee(programs, protection);
  // A bot may wait for the end of its input, so that is left open only for one that asks to stay.
  for (const std::string& format : game.restarts.value().formats) {
    if (const auto asks_to_stay = referee.try_mode(game, fixture, {format}))
      return games::BotMode{format, *asks_to_stay && referee.try_mode(game, fixture, {format, true}).value_or(false)};
  }
  return std::nullopt;
}

Digest with_mode(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game,
                 const Settings& settings, const Digest& program) {
  const Digest key = Digest::of("mode of " + program.hex() + " in " + game.version.value().hex());
  if (const auto known = known_build(programs, key)) return known->program;
  const auto mode = find_mode(programs, protection, game, settings, program);
  Program marked = programs.copy_of(program);
  std::string bytes;
  for (const File& file : marked.files) bytes += mode ? "" : file.content.read();
  marked.files.push_back({referee::kModeFile, mode ? mode->text() : game.restarts->likely_format(bytes)});
  const Digest digest = programs.put(marked);
  // A guess is not kept, since the bot may reply under other settings.
  if (mode) cached_build(programs, key, [&](const fs::path& /*folder*/) { return BuildRecord{digest}; });
  return digest;
}

std::vector<Message> describe(const games::BotMode& mode) {
  if (mode.format.empty()) return {};
  return {{"mode." + mode.format}, {mode.stays ? "mode.stays" : "mode.restarts"}};
}

}  // namespace liga::admission
