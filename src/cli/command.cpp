#include "command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/built_in/built_in_games.hpp"
#include "liga/model/settings.hpp"

namespace liga::cli {

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? given_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(required(name)) : std::nullopt;
}

std::optional<std::int64_t> Arguments::number(const std::string& name, std::int64_t least, std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return std::get<std::int64_t>(Setting{.name = name, .least = least, .most = most}.parse(required(name)));
}

std::string Arguments::choice(const std::string& name, const std::vector<std::string>& choices) const {
  std::string typed = text(name).value_or(choices.front());
  if (std::ranges::count(choices, typed) != 0) return typed;
  throw UsageError(fmt::format("{} must be {}, not '{}'; did you mean '{}'?", name, join(choices, " or "),
                               excerpt(typed), nearest(typed, choices)));
}

void Arguments::expect_at_most_one(const std::vector<std::string>& names) const {
  std::vector<std::string> given = names;
  std::erase_if(given, [&](const std::string& name) { return !has(name); });
  if (given.size() > 1) throw UsageError(join(given, " and ") + " cannot be used together");
}

std::vector<Command> all_commands() {
  std::vector<Command> all;
  for (const std::vector<Command>& group : {{demo_command(), match_command(), check_command(), bots_command()},
                                            coach_commands(),
                                            league_commands(),
                                            submission_commands(),
                                            entrant_commands(),
                                            round_commands(),
                                            schedule_commands(),
                                            {standings_command(), matches_command(), log_command(), verify_command()},
                                            daemon_commands(),
                                            work_commands(),
                                            worker_commands(),
                                            account_commands(),
                                            backup_commands(),
                                            {rebuild_command(), doctor_command()},
                                            reference_commands()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

const games::Catalogue& known_games() {
  static const games::Catalogue games(games::built_in_games());
  return games;
}

}  // namespace liga::cli
