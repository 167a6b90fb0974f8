#include "liga/league/leagues/settings.hpp"

#include <algorithm>
#include <utility>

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
  const auto number = [&](const char* name, const char* meaning, std::int64_t initial, std::int64_t least,
                          std::int64_t most) {
    all.push_back({name, meaning, initial, least, most});
  };
  const auto word = [&](const char* name, const char* meaning, const char* initial, std::vector<std::string> words,
                        const char* form = "") {
    all.push_back({name, meaning, initial, 0, 0, std::move(words), form});
  };
  number("repeat", "how many fixtures each table of entrants plays in a round", game.repeat, 1, kMostRepeat);
  word("pairing", "who meets whom in a round", "all", format_names());
  number("cup_top", "how many of the season's best enter a cup; 0 is everyone", 0, 0, kMostInCup);
  number("cup_replays", "how many times a level tie of a cup is played again before seeding decides it", 3, 0, 100);
  word("fill", "whether house bots take the empty seats in a round", "none", {"none", "house"});
  word("season", "which rounds count for the season", "all", {"all", "best:N", "last:N"});
  number("ladder_repeat", "how many fixtures each table plays on the ladder; 0 turns it off", game.repeat, 0, 10'000);
  number("ladder_all_pairs", "the largest field in which everyone meets everyone on the ladder", 40, 0, 100'000);
  number("ladder_margin", "the margin of a rating, in Elo, at which an entrant of a larger ladder rests", 30, 1, 1000);
  word("ladder_logs", "whether ladder and practice logs show every seat, or only one's own", "own", {"open", "own"});
  number("keep_logs_days", "how many days ladder and practice logs are kept", 30, 0, 36500);
  number("daily_versions", "how many new versions a contestant may upload in a day", 30, 1, 100'000);
  number("daily_practice", "how many practice fixtures a contestant may ask for in a day", 100, 0, 100'000);
  number("daily_comparisons", "how many comparisons of two versions a contestant may start in a day", 5, 0, 1000);
  word("coach", "whether contestants may ask the coach, in a game that has one", "on", {"on", "off"});
  word("members", "the classes whose pupils may enter", "all", {}, "classes between commas, or all");
  number("team_size", "how large a team contestants may form by invitation; 1 leaves teams to the organiser", 1, 1,
         100);
  word("visitors", "whether people who are not members may see the league", "welcome", {"welcome", "closed"});
  word("deadline", "the time after which uploads no longer enter the league", "none", {}, "a time, or none");
  word("time_zone", "the time zone in which times are typed and shown", "site", {}, "a zone, or site");
  return all;
}

std::int64_t seats_in(const games::Game& game, const Settings& settings) {
  return static_cast<std::int64_t>(game.table(settings).entrants);
}

bool ladder_chooses(const games::Game& game, const Settings& settings, std::size_t entrants) {
  return seats_in(game, settings) > 2 || std::cmp_greater(entrants, settings.number("ladder_all_pairs"));
}

}  // namespace liga::league
