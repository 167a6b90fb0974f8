#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/message.hpp"
#include "liga/games/log_verifier.hpp"
#include "liga/league/matches/matches.hpp"
#include "log_reading.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::Verification;

// `note` is set if the file's fixtures were not checked as wholes.
Verification verify_file(const Arguments& arguments, const std::string& path, std::string& note) {
  using Scope = games::LogVerifier::Scope;
  games::LogVerifier verifier(known_games(), arguments.has("--partial") ? Scope::each_match : Scope::whole_fixtures);
  std::optional<std::string> mismatch;
  read_log_file(path, [&](games::LoggedMatch& logged) {
    mismatch = verifier.take(logged);
    return !mismatch;
  });
  if (!mismatch) mismatch = verifier.finish();
  Verification verified{.matches = verifier.matches()};
  if (mismatch) verified.mismatches.push_back(*mismatch);
  if (verifier.fixtures() == 0) note = "Each match was checked by itself, without the other legs of its fixture.\n";
  return verified;
}

Verification verify_stored(const Arguments& arguments, std::optional<MatchId> id) {
  league::DataDirectory data(data_path(arguments), known_games(), league::DataDirectory::For::reading);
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
  const bool is_file = word && !id;
  if (arguments.has("--partial") && !is_file) throw UsageError("--partial is for a log file");
  std::string note;
  const Verification verified = is_file ? verify_file(arguments, *word, note) : verify_stored(arguments, id);
  const bool sound = verified.mismatches.empty();
  if (arguments.has("--json")) {
    print_json({{"ok", sound},
                {"matches", verified.matches},
                {"pruned", verified.pruned},
                {"mismatches", verified.mismatches}});
  } else if (sound) {
    print(fmt::format("Verified {}: dealt and judged again, with the same outcome.\n",
                      counted(verified.matches, "match", "matches")));
    print(note);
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
          {{"MATCH", "", "A match's id or a log file (default: everything stored)"},
           {"--partial", "", "The file is an excerpt: check each match by itself, and do not ask for whole fixtures"},
           data_option(),
           json_option()},
          verify};
}

}  // namespace liga::cli
