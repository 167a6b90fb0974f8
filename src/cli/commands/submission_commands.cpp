#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "options.hpp"
#include "output/report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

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

Status submit(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const std::string typed = league::entrant_name(arguments.required("NAME"));
  if (std::error_code ignored; fs::is_regular_file(typed, ignored) && !fs::exists(arguments.required("BOT"), ignored) &&
                               !arguments.required("BOT").starts_with(games::kHouse))
    throw UsageError(fmt::format("cannot read {}: No such file. The name comes first: liga submit NAME {}",
                                 arguments.required("BOT"), typed));
  // A mistyped file or league leaves no data directory behind.
  DataDirectory stored(data_path(arguments), known_games(), DataDirectory::For::reading);
  const std::string game = league::choose_league(stored.database(), arguments.text("--league")).game;
  const admission::Upload upload = admission::Upload::named(arguments.required("BOT"), known_games().named(game));

  LeagueContext context(arguments, DataDirectory::For::writing);
  const std::string name = league::name_to_submit_under(
      context.database(), typed,
      arguments.has("--new") ? league::NewEntrant::wanted : league::NewEntrant::unless_class_list);
  if (league::has_organiser(context.database()) && !league::is_name_taken(context.database(), name))
    tell(fmt::format("liga: nobody has the nickname {}, so it is a new entrant with no account\n", name));
  const SubmissionId id =
      league::submit(context.database(), context.league.id, name, upload, {.try_only = arguments.has("--try-only")});
  daemon::run_until_done(context.data, machine.slots, machine.resources(), {.submission = id}, [] {});
  const Submission submission = league::submission_with(context.database(), id);
  const Entrant entrant = league::entrant_with(context.database(), submission.entrant);
  if (submission.status == Submission::Status::refused) league::remove_if_unused(context.database(), entrant.id);
  print_submission(arguments, entrant, submission);
  return submission.status == Submission::Status::admitted ? Status::done : Status::refused;
}

Status list_submissions(const Arguments& arguments) {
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
  arguments.has("--json") ? print_json(all) : table.print();
  return Status::done;
}

Submission chosen_submission(const Arguments& arguments, league::Database& database) {
  auto found = league::find_submission(database, SubmissionId{arguments.number("ID", 1).value_or(0)});
  if (!found)
    throw UsageError(
        fmt::format("there is no submission {}; `liga submission list` shows them", arguments.required("ID")));
  return std::move(*found);
}

Status show(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::reading);
  const Submission submission = chosen_submission(arguments, data.database());
  if (!arguments.has("--file")) {
    print_submission(arguments, league::entrant_with(data.database(), submission.entrant), submission);
  } else {
    (output_is_terminal() ? print : print_exactly)(league::upload_of(data.database(), submission).content.read());
  }
  return Status::done;
}

Status use(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::updating);
  const Submission submission = chosen_submission(arguments, data.database());
  league::make_current(data.database(), submission.id);
  const Entrant entrant = league::entrant_with(data.database(), submission.entrant);
  arguments.has("--json")
      ? print_json(league::json_of(entrant))
      : print(fmt::format("{} now plays with submission {}.\n", entrant.name, number_of(submission.id)));
  return Status::done;
}

}  // namespace

std::vector<Command> submission_commands() {
  const Parameter id{"ID", "", "The submission's number", Parameter::Count::required};
  return {
      {"submit",
       "Enter a program for an entrant, and wait for the verdict",
       "liga submit Ala ala.cpp",
       {{"NAME", "", "The entrant, or a pupil's real name or student id", Parameter::Count::required},
        {"BOT", "", "A source file, an archive, an executable, or house:NAME", Parameter::Count::required},
        {"--new", "", "Make an entrant of this name, though there is a class list"},
        {"--try-only", "", "Do not make it the entrant's current program"},
        data_option(),
        league_option(),
        sandbox_option(),
        json_option()},
       submit},
      {"submission list",
       "List the submissions, with notes on copied sources",
       "liga submission list --entrant Ala",
       {{"--entrant", "NAME", "Only this entrant's"}, data_option(), league_option(), json_option()},
       list_submissions},
      {"submission show",
       "Show a submission's verdict and warnings, or its file",
       "liga submission show 12 --file > ala.cpp",
       {id, {"--file", "", "Print the file as it was sent"}, data_option(), json_option()},
       show},
      {"submission use",
       "Make an admitted submission current",
       "liga submission use 12",
       {id, data_option(), json_option()},
       use},
  };
}

}  // namespace liga::cli
