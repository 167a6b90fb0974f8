#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/bots/log_reading.hpp"
#include "commands/commands.hpp"
#include "liga/games/log_verifier.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/referee/judge_runner.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using games::judged::StartJudge;
using league::Verification;

// Sets `note` if the file's matches were checked one by one and not as whole fixtures.
Verification verify_file(const Arguments& arguments, const StartJudge& start_judge, const std::string& path,
                         std::string& note) {
  using Scope = games::LogVerifier::Scope;
  games::LogVerifier verifier(known_games(), arguments.has("--partial") ? Scope::each_match : Scope::whole_fixtures,
                              start_judge);
  std::optional<Message> mismatch;
  read_log_file(path, [&](games::LoggedMatch& logged) {
    load_logged_game(arguments, logged.match.game);
    mismatch = verifier.take(logged);
    return !mismatch;
  });
  if (!mismatch) mismatch = verifier.finish();
  Verification verified{.matches = verifier.matches()};
  if (mismatch) verified.mismatches.push_back(*mismatch);
  if (verifier.fixtures() == 0) note = say_line("cli.verify.one_by_one");
  return verified;
}

Verification verify_stored(const Arguments& arguments, const StartJudge& start_judge, std::optional<MatchId> id) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  if (data.is_new() && arguments.has("--data"))
    throw Refusal(Message{"cli.verify.no_database", {{"path", data.path().string()}}});
  if (data.is_new()) warn({"cli.data.empty", {{"path", data.path().string()}}});
  if (!id) {
    ProgressBar progress("matches");
    return league::verify_all(data.database(), start_judge,
                              [&](std::int64_t done, std::int64_t total) { progress.show(done, total); });
  }
  const auto stored = league::find_match(data.database(), *id);
  if (!stored) throw UsageError(Message{"cli.verify.no_match", {{"match", arguments.required("MATCH")}}});
  return league::verify_match(data.database(), start_judge, *stored);
}

ExitStatus verify(const Arguments& arguments) {
  const auto word = arguments.text("MATCH");
  const auto id = word ? as_match_id(*word) : std::nullopt;
  const bool is_file = word && !id;
  if (arguments.has("--partial") && !is_file) throw UsageError(Message{"cli.verify.partial"});
  std::string note;
  const referee::ProgramCache programs;
  referee::JudgeRunner judges(programs, chosen_protection(arguments));
  const Verification verified = is_file ? verify_file(arguments, judges.launcher(), *word, note)
                                        : verify_stored(arguments, judges.launcher(), id);
  const bool ok = verified.mismatches.empty();
  std::string text;
  Json mismatches = Json::array();
  for (const Message& mismatch : verified.mismatches) {
    text += say_line("cli.verify.mismatch", {{"what", mismatch}});
    mismatches.push_back(mismatch.text());
  }
  if (ok) text = say_line("cli.verify.verified", {{"matches", verified.matches}}) + note;
  if (ok && verified.pruned > 0) text += say_line("cli.verify.pruned", {{"matches", verified.pruned}});
  print_result(arguments,
               {{"ok", ok}, {"matches", verified.matches}, {"pruned", verified.pruned}, {"mismatches", mismatches}},
               text);
  return ok ? ExitStatus::done : ExitStatus::refused;
}

}  // namespace

void add_verify_command(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  define("verify", verify, "cli.help.verify", "games.jsonl")
      .takes("[MATCH]", "cli.help.verify.match")
      .takes("--partial", "cli.help.verify.partial")
      .takes({{"--game PATH", "cli.help.log.game"}, kSandboxOption});
}

}  // namespace liga::cli
