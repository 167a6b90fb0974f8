#include "liga/league/leagues/settings.hpp"

#include <algorithm>

#include "formats/format.hpp"
#include "liga/admission/admitter.hpp"

namespace liga::league {

std::vector<Setting> play_definitions(const games::Game& game) {
  std::vector<Setting> all = game.settings;
  std::ranges::copy(game.limits.definitions(), std::back_inserter(all));
  return all;
}

std::vector<Setting> setting_definitions(const games::Game& game) {
  std::vector<Setting> all = play_definitions(game);
  std::ranges::copy(admission::setting_definitions(), std::back_inserter(all));
  all.insert(all.end(),
             {
                 {"repeat", "fixtures for each table of entrants in a round", game.repeat, 1, kMostRepeat},
                 {.name = "pairing", .meaning = "who meets whom in a round", .initial = "all", .words = format_names()},
                 {.name = "fill",
                  .meaning = "who takes the empty seats of a round's table",
                  .initial = "none",
                  .words = {"none", "house"}},
                 {.name = "season",
                  .meaning = "which rounds the season adds up",
                  .initial = "all",
                  .words = {"all", "best:N", "last:N"}},
                 {"ladder_repeat", "fixtures for each table on the ladder; 0 switches it off", game.repeat, 0, 10'000},
                 {.name = "ladder_logs",
                  .meaning = "whether ladder and practice logs show only one's own seat",
                  .initial = "own",
                  .words = {"open", "own"}},
                 {"keep_logs_days", "how long ladder and practice logs are kept", 30, 0, 36500},
                 {"daily_versions", "new versions that a contestant may upload in a day", 30, 1, 100'000},
                 {"daily_practice", "practice fixtures that a contestant may ask for in a day", 100, 0, 100'000},
                 {"daily_comparisons", "sequential tests that a contestant may start in a day", 5, 0, 1000},
                 {.name = "coach",
                  .meaning = "whether contestants may ask the coach, in a game that has one",
                  .initial = "on",
                  .words = {"on", "off"}},
                 {.name = "visitors",
                  .meaning = "whether people with no account may see the league",
                  .initial = "welcome",
                  .words = {"welcome", "closed"}},
                 {.name = "deadline",
                  .meaning = "after this, uploads are to try only",
                  .initial = "none",
                  .form = "a time, or none"},
                 {.name = "time_zone",
                  .meaning = "in which times are read and shown",
                  .initial = "site",
                  .form = "a zone, or site"},
             });
  return all;
}

std::int64_t seats_in(const games::Game& game, const Settings& settings) {
  return static_cast<std::int64_t>(game.rules(settings)->table().entrants);
}

}  // namespace liga::league
