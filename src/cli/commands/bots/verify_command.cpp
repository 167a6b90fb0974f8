#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/bots/log_reading.hpp"
#include "commands/commands.hpp"
#include "liga/games/log_verifier.hpp"
#include "liga/league/matches/matches.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::Verification;

// Sets `note` if the file's matches were checked one by one and not as whole fixtures.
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
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  if (data.is_new() && arguments.has("--data"))
    throw Refusal("there is nothing to verify: " + data.path().string() + " has no database");
  if (data.is_new()) print_stderr("liga: nothing is stored in " + data.path().string() + " yet\n");
  if (!id) {
    ProgressBar progress("matches");
    return league::verify_all(data.database(),
                              [&](std::int64_t done, std::int64_t total) { progress.show(done, total); });
  }
  const auto stored = league::find_match(data.database(), *id);
  if (!stored)
    throw UsageError(fmt::format("there is no match {}; `liga matches` lists them", arguments.required("MATCH")));
  return league::verify_match(data.database(), *stored);
}

ExitStatus verify(const Arguments& arguments) {
  const auto word = arguments.text("MATCH");
  const auto id = word ? as_match_id(*word) : std::nullopt;
  const bool is_file = word && !id;
  if (arguments.has("--partial") && !is_file) throw UsageError("--partial is for a log file");
  std::string note;
  const Verification verified = is_file ? verify_file(arguments, *word, note) : verify_stored(arguments, id);
  const bool ok = verified.mismatches.empty();
  std::string text;
  for (const std::string& mismatch : verified.mismatches) text += "Mismatch in " + mismatch + '\n';
  if (ok)
    text = fmt::format("Verified {}: dealt and judged again, with the same outcome.\n{}",
                       counted(verified.matches, "match", "matches"), note);
  if (ok && verified.pruned > 0) text += counted(verified.pruned, "match", "matches") + " had no log left to check.\n";
  print_result(
      arguments,
      {{"ok", ok}, {"matches", verified.matches}, {"pruned", verified.pruned}, {"mismatches", verified.mismatches}},
      text);
  return ok ? ExitStatus::done : ExitStatus::refused;
}

}  // namespace

void add_verify_command(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  define("verify", verify, "Deal and judge matches again, and compare the results", "games.jsonl")
      .takes("[MATCH]", "A match's id or a log file (default: everything stored)")
      .takes("--partial", "Check each match of the file by itself, and do not ask for whole fixtures");
}

}  // namespace liga::cli
