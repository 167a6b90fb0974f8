#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/text.hpp"
#include "liga/games/replay.hpp"
#include "liga/league/matches.hpp"
#include "log_reading.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::Verified;

Verified verify_file(const std::string& path) {
  Verified verified;
  Match before;
  read_log_file(path, [&](games::LoggedMatch& logged) {
    const Result& result = logged.match.result;
    const std::string place =
        fmt::format("match {} (fixture {}, leg {})", ++verified.matches, result.fixture, result.leg);
    if (const auto difference = games::verify(logged)) {
      verified.mismatches.push_back(place + ", " + games::describe(*difference));
    } else if (!games::follows(before, logged.match)) {
      verified.mismatches.push_back(place + ": its key or rules are not those of the leg before it");
    }
    before = std::move(logged.match);
    return verified.mismatches.empty();
  });
  return verified;
}

Verified verify_stored(const Arguments& arguments, std::optional<MatchId> id) {
  league::DataDirectory data(data_path(arguments), league::DataDirectory::For::reading);
  if (data.is_new() && arguments.has("--data"))
    throw Refusal("there is nothing to verify: " + data.path().string() + " has no database");
  if (data.is_new()) tell("liga: nothing is stored in " + data.path().string() + " yet\n");
  if (!id) {
    Progress progress("matches");
    return league::verify_all(data.database(),
                              [&](std::int64_t done, std::int64_t total) { progress.show(done, total); });
  }
  const auto stored = league::find_match(data.database(), *id);
  if (!stored)
    throw UsageError(fmt::format("there is no match {}; `liga matches` lists them", arguments.required("MATCH")));
  return league::verify_match(data.database(), *stored);
}

Status verify(const Arguments& arguments) {
  const auto word = arguments.text("MATCH");
  const auto id = word ? as_match_id(*word) : std::nullopt;
  const Verified verified = word && !id ? verify_file(*word) : verify_stored(arguments, id);
  const bool sound = verified.mismatches.empty();
  if (arguments.has("--json")) {
    print_json({{"ok", sound},
                {"matches", verified.matches},
                {"pruned", verified.pruned},
                {"mismatches", verified.mismatches}});
  } else if (sound) {
    print(fmt::format("Verified {}: dealt and judged again, with the same outcome.\n",
                      counted(verified.matches, "match", "matches")));
    if (verified.pruned > 0)
      print(fmt::format("{} had no log left to check.\n", counted(verified.pruned, "match", "matches")));
  } else {
    for (const std::string& mismatch : verified.mismatches) print("Mismatch in " + mismatch + '\n');
  }
  return sound ? Status::done : Status::refused;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Deal and judge matches again, and compare",
          "liga verify games.jsonl",
          {{"MATCH", "", "A match's id or a log file (default: everything stored)"}, data_option(), json_option()},
          verify};
}

}  // namespace liga::cli
