#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "commands/course/batch_command.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "output/game_output.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

bool awaits_a_corrected_judge(const Submission& submission) {
  return submission.status == Submission::Status::set_aside &&
         std::ranges::count(submission.explanation, "submission.judge_failed", &Message::code) != 0;
}

void print_submission(const Arguments& arguments, const Entrant& entrant, const Submission& submission) {
  if (arguments.has("--json")) return print_json(league::json_of(submission, entrant, league::VerdictReader::staff));
  const Message subject{"cli.submit.subject",
                        {{"id", number_of(submission.id)}, {"name", entrant.name}, {"file", submission.filename}}};
  const auto outcome = [&](std::string_view status) {
    return Message{"cli.submit.outcome", {{"subject", subject}, {"status", std::string(status)}}};
  };
  if (!submission.decided()) return print(say(outcome(name_of(submission.status))) + '\n');
  if (submission.status == Submission::Status::set_aside) {
    const char* code = awaits_a_corrected_judge(submission) ? "cli.submit.judge_failed" : "cli.submit.set_aside";
    return print(say_line(code, {{"subject", subject}, {"reasons", say_all(submission.explanation)}}));
  }
  Verdict verdict = league::verdict_of(submission);
  std::ranges::copy(submission.notes, std::back_inserter(verdict.warnings));
  print_verdict(outcome(verdict.status_name()), verdict);
  if (entrant.status != Entrant::Status::active) {
    print('\n' +
          say_line("cli.submit.inactive", {{"name", entrant.name}, {"status", std::string(name_of(entrant.status))}}));
  } else if (entrant.current && entrant.current != submission.id) {
    print('\n' + say_line("cli.submit.earlier_plays", {{"name", entrant.name}, {"id", number_of(*entrant.current)}}));
  }
}

ExitStatus submit(const Arguments& arguments) {
  if (arguments.has("--each")) return submit_each(arguments);
  for (const char* name : {"NAME", "BOT"}) {
    if (!arguments.has(name)) {
      throw UsageError(Message{
          "cli.parser.failure",
          {{"cause", Message{"cli.parser.required", {{"name", name}}}}, {"example", "liga submit Ala ala.cpp"}}});
    }
  }
  LocalMachine machine = LocalMachine::configured(arguments);
  const std::string typed = league::validated_entrant_name(arguments.required("NAME"));
  if (std::error_code ignored; fs::is_regular_file(typed, ignored) && !fs::exists(arguments.required("BOT"), ignored) &&
                               !arguments.required("BOT").starts_with(games::kHousePrefix))
    throw UsageError(Message{"cli.submit.swapped", {{"bot", arguments.required("BOT")}, {"file", typed}}});
  // The file and the league are checked first, so that a mistake does not create a data directory.
  DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
  const GameId game = league::choose_league(stored.database(), arguments.text("--league")).game;
  const admission::Upload upload = typed_league_bot(arguments.required("BOT"), known_games().of(game));

  LeagueContext context(arguments, DataDirectory::For::writing);
  const std::string name = league::name_to_submit_under(
      context.database(), typed,
      arguments.has("--new") ? league::NewEntrant::wanted : league::NewEntrant::only_without_class_list);
  if (league::has_organiser(context.database()) && !league::is_name_taken(context.database(), name))
    warn({"cli.submit.no_account", {{"name", name}}});
  const SubmissionId id =
      league::submit(context.database(), context.league.id, name, upload, {.try_only = arguments.has("--try-only")});
  daemon::run_until_done(context.data, machine.slots, machine.resources(), {.submissions = {id}}, [] {});
  const Submission submission = league::submission_by_id(context.database(), id);
  const Entrant entrant = league::entrant_by_id(context.database(), submission.entrant);
  if (submission.status == Submission::Status::refused) league::remove_if_unused(context.database(), entrant.id);
  print_submission(arguments, entrant, submission);
  if (awaits_a_corrected_judge(submission)) report_judge_failure(context.database(), context.league.id);
  return submission.status == Submission::Status::admitted ? ExitStatus::done : ExitStatus::refused;
}

ExitStatus list_submissions(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  const auto only = arguments.text("--entrant");
  Json all = Json::array();
  TextTable table(headings({"id", "entrant", "file", "sent", "status", "warnings", "notes"}));
  for (const Entrant& entrant : only ? std::vector{league::entrant_named(context.database(), context.league.id, *only)}
                                     : league::entrants_in(context.database(), context.league.id)) {
    for (const Submission& each : league::submissions_of(context.database(), entrant.id)) {
      all.push_back(league::json_of(each, entrant, league::VerdictReader::staff));
      table.add({std::to_string(number_of(each.id)),
                 entrant.is_team && each.sender ? entrant.name + " (" + each.sender_name + ")" : entrant.name,
                 each.filename, calendar.say(each.submitted_at, terminal_locale()),
                 say_word("submission", entrant.current == each.id ? "current" : name_of(each.status)),
                 std::to_string(each.warnings.size()), replace_all(say_all(each.notes), "\n", " ")});
    }
  }
  return print_result(arguments, all, table);
}

Submission chosen_submission(const Arguments& arguments, league::Database& database) {
  auto found = league::find_submission(database, SubmissionId{arguments.number("ID", 1).value_or(0)});
  if (!found) throw UsageError(Message{"cli.submit.missing", {{"id", arguments.required("ID")}}});
  return std::move(*found);
}

ExitStatus show_submission(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const Submission submission = chosen_submission(arguments, data.database());
  if (!arguments.has("--file")) {
    print_submission(arguments, league::entrant_by_id(data.database(), submission.entrant), submission);
  } else {
    (output_is_terminal() ? print : print_raw)(league::upload_of(data.database(), submission).content.read());
  }
  return ExitStatus::done;
}

ExitStatus use_submission(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::updating);
  const Submission submission = chosen_submission(arguments, data.database());
  league::choose_submission(data.database(), terminal_account(), submission);
  const Entrant entrant = league::entrant_by_id(data.database(), submission.entrant);
  return print_result(arguments, league::json_of(entrant),
                      say_line("cli.submit.now_plays", {{"name", entrant.name}, {"id", number_of(submission.id)}}));
}

}  // namespace

void add_submission_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kId{"ID", "cli.help.submission.id"};
  define("submit", submit, "cli.help.submit", "Ala ala.cpp\n--each inbox > verdicts.csv")
      .takes({{"[NAME]", "cli.help.submit.name"}, {"[BOT]", kBotArgument.help}})
      .takes("--each DIR", "cli.help.submit.each")
      .takes("--new", "cli.help.submit.new")
      .takes("--try-only", "cli.help.submit.try_only")
      .takes({kSemicolonsOption, kLeagueOption, kSandboxOption});
  define("submission list", list_submissions, "cli.help.submission_list", "--entrant Ala")
      .takes({{"--entrant NAME", "cli.help.submission_list.entrant"}, kLeagueOption});
  define("submission show", show_submission, "cli.help.submission_show", "12 --file > ala.cpp")
      .takes({kId, {"--file", "cli.help.submission_show.file"}});
  define("submission use", use_submission, "cli.help.submission_use", "12").takes({kId});
}

}  // namespace liga::cli
