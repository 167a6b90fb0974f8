#include "bot_mode.hpp"

#include <algorithm>

#include "building/build_cache.hpp"
#include "liga/referee/referee.hpp"

namespace liga::admission {
namespace {

// A league may allow more than the game's default, and a bot that uses it must not be taken for one that hangs.
constexpr std::int64_t kLeastMsToShowMode = 3000;

}  // namespace

std::optional<games::BotMode> find_mode(const referee::ProgramCache& programs, sandbox::Protection protection,
                                        const games::Game& game, const Digest& program) {
  Fixture fixture{.game = game.id(), .rules = Settings::of(game.settings), .key = Key::from_seed("trial")};
  fixture.rules.set("time_ms", std::max(fixture.rules.number("time_ms"), kLeastMsToShowMode));
  fixture.limits = game.limits;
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
                 const Digest& program) {
  const Digest key = Digest::of("mode of " + program.hex() + " in " + game.version.value().hex());
  if (const auto known = known_build(programs, key)) return known->program;
  const auto mode = find_mode(programs, protection, game, program);
  if (!mode) return program;
  return cached_build(programs, key,
                      [&](const fs::path& /*folder*/) {
                        Program marked = programs.copy_of(program);
                        marked.files.push_back({referee::kModeFile, mode->text()});
                        return BuildRecord{programs.put(marked)};
                      })
      .program;
}

std::vector<Message> describe(const games::BotMode& mode) {
  if (mode.format.empty()) return {};
  return {{"mode." + mode.format}, {mode.stays ? "mode.stays" : "mode.restarts"}};
}

}  // namespace liga::admission
