#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "output/league_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

void print_submission(const Arguments& arguments, const Entrant& entrant, const Submission& submission) {
  if (arguments.has("--json")) return print_json(league::json_of(submission, entrant, league::Reader::organiser));
  const std::string subject =
      fmt::format("Submission {} of {} ({})", number_of(submission.id), entrant.name, submission.filename);
  if (!submission.decided()) return print(fmt::format("{} is {}.\n", subject, name_of(submission.status)));
  if (submission.status == Submission::Status::set_aside) {
    return print(fmt::format("{} is set aside. {}\nWhen the machine is repaired, `liga resume` queues it again.\n",
                             subject, text_of(submission.explanation)));
  }
  Verdict verdict = league::verdict_of(submission);
  std::ranges::copy(submission.notes, std::back_inserter(verdict.warnings));
  print_verdict(subject, verdict);
  if (entrant.status != Entrant::Status::active) {
    print(fmt::format("\n{} is {}, and plays nothing until `liga entrant reinstate`.\n", entrant.name,
                      name_of(entrant.status)));
  } else if (entrant.current && entrant.current != submission.id) {
    print(fmt::format("\n{} goes on playing with submission {}.\n", entrant.name, number_of(*entrant.current)));
  }
}

ExitStatus submit(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const std::string typed = league::validated_entrant_name(arguments.required("NAME"));
  if (std::error_code ignored; fs::is_regular_file(typed, ignored) && !fs::exists(arguments.required("BOT"), ignored) &&
                               !arguments.required("BOT").starts_with(games::kHouse))
    throw UsageError(fmt::format("cannot read {}: No such file. The name comes first: liga submit NAME {}",
                                 arguments.required("BOT"), typed));
  // The file and the league are checked first, so that a mistake does not create a data directory.
  DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
  const std::string game = league::choose_league(stored.database(), arguments.text("--league")).game;
  const admission::Upload upload = admission::Upload::named(arguments.required("BOT"), known_games().named(game));

  LeagueContext context(arguments, DataDirectory::For::writing);
  const std::string name = league::name_to_submit_under(
      context.database(), typed,
      arguments.has("--new") ? league::NewEntrant::wanted : league::NewEntrant::only_without_class_list);
  if (league::has_organiser(context.database()) && !league::is_name_taken(context.database(), name))
    print_stderr(fmt::format("liga: nobody has the nickname {}, so it is a new entrant with no account\n", name));
  const SubmissionId id =
      league::submit(context.database(), context.league.id, name, upload, {.try_only = arguments.has("--try-only")});
  daemon::run_until_done(context.data, machine.slots, machine.resources(), {.submission = id}, [] {});
  const Submission submission = league::submission_by_id(context.database(), id);
  const Entrant entrant = league::entrant_by_id(context.database(), submission.entrant);
  if (submission.status == Submission::Status::refused) league::remove_if_unused(context.database(), entrant.id);
  print_submission(arguments, entrant, submission);
  return submission.status == Submission::Status::admitted ? ExitStatus::done : ExitStatus::refused;
}

ExitStatus list_submissions(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Calendar calendar = league::calendar_of(context.database(), context.league.settings);
  const auto only = arguments.text("--entrant");
  Json all = Json::array();
  TextTable table({"Id", "Entrant", "File", "Sent", "Status", "Warnings", "Notes"});
  for (const Entrant& entrant : only ? std::vector{league::entrant_named(context.database(), context.league.id, *only)}
                                     : league::entrants_in(context.database(), context.league.id)) {
    for (const Submission& each : league::submissions_of(context.database(), entrant.id)) {
      all.push_back(league::json_of(each, entrant, league::Reader::organiser));
      table.add({std::to_string(number_of(each.id)), entrant.name, each.filename,
                 calendar.say(each.submitted_at, Locale::en),
                 std::string(entrant.current == each.id ? "current" : name_of(each.status)),
                 std::to_string(each.warnings.size()), replace_all(text_of(each.notes), "\n", " ")});
    }
  }
  return print_result(arguments, all, table);
}

Submission chosen_submission(const Arguments& arguments, league::Database& database) {
  auto found = league::find_submission(database, SubmissionId{arguments.number("ID", 1).value_or(0)});
  if (!found)
    throw UsageError(
        fmt::format("there is no submission {}; `liga submission list` shows them", arguments.required("ID")));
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
  league::make_current(data.database(), submission.id);
  const Entrant entrant = league::entrant_by_id(data.database(), submission.entrant);
  return print_result(arguments, league::json_of(entrant),
                      fmt::format("{} now plays with submission {}.\n", entrant.name, number_of(submission.id)));
}

}  // namespace

void add_submission_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  constexpr Parameter kId{"ID", "The submission's number"};
  define("submit", submit, "Enter a program for an entrant, and wait for the verdict", "Ala ala.cpp")
      .takes({{"NAME", "The entrant's name, or a pupil's real name or student id"}, kBotArgument})
      .takes("--new", "Create an entrant of this name, even though it is not on the class list")
      .takes("--try-only", "Check the program, but do not make it the entrant's current one")
      .takes({kLeagueOption, kSandboxOption});
  define("submission list", list_submissions, "List the submissions, with notes on copied sources", "--entrant Ala")
      .takes({{"--entrant NAME", "List only this entrant's submissions"}, kLeagueOption});
  define("submission show", show_submission, "Show a submission's verdict and warnings, or its file",
         "12 --file > ala.cpp")
      .takes({kId, {"--file", "Print the file as it was sent"}});
  define("submission use", use_submission, "Make an admitted submission current", "12").takes({kId});
}

}  // namespace liga::cli
