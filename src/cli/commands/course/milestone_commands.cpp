#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/course/marks.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/milestones/milestones.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {
namespace {

std::optional<std::int64_t> chosen_need(const Arguments& arguments) {
  const auto typed = arguments.text("--need");
  return typed ? std::optional(league::parse_need(*typed)) : std::nullopt;
}

// Attempts are played by the daemon, or else by `liga run`.
void warn_of_open_attempts(LeagueContext& context) {
  const std::int64_t open = league::attempts_open(context.database(), context.league.id);
  if (open == 0) return;
  const bool has_daemon = league::DirectoryLock::holder(context.data, league::DirectoryLock::Of::daemon).has_value();
  warn({has_daemon ? "cli.marks.being_played" : "cli.marks.to_play", {{"count", open}}});
}

ExitStatus print_milestone(const Arguments& arguments, LeagueContext& context, const Milestone& milestone) {
  print_result(arguments, league::json_of(milestone),
               say_line("cli.milestone.is", {{"name", milestone.name}, {"need", milestone.need}}));
  flush_output();
  warn_of_open_attempts(context);
  return ExitStatus::done;
}

ExitStatus add_milestone(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  const std::int64_t need = chosen_need(arguments).value_or(league::kUsualNeed);
  const std::string& typed = arguments.required("BOT");
  // The bot and the league are checked first, so that a mistake does not create a data directory.
  DataDirectory stored = open_data(arguments, DataDirectory::For::reading);
  const League chosen = league::choose_league(stored.database(), arguments.text("--league"));
  std::variant<std::string, admission::Upload> bot =
      typed_league_bot(typed, league::game_of(stored.database(), chosen));
  if (typed.starts_with(games::kHousePrefix)) bot = typed;

  LeagueContext context(arguments, DataDirectory::For::writing);
  const Milestone added =
      league::add_milestone(context.database(), context.league, arguments.required("NAME"), need, bot);
  daemon::run_until_done(context.data, machine.slots, machine.resources(), {.submissions = {added.bot}}, [] {});
  const Submission checked = league::submission_by_id(context.database(), added.bot);
  if (checked.status == Submission::Status::admitted) return print_milestone(arguments, context, added);
  league::remove_milestone(context.database(), context.league, added.id);
  throw Refusal(Message{"cli.milestone.refused", {{"bot", typed}, {"reasons", one_to_a_line(checked.explanation)}}});
}

ExitStatus list_milestones(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::reading);
  Json all = Json::array();
  TextTable table(headings({"milestone", "need", "file", "status"}));
  for (const Milestone& milestone : league::all_milestones(context.database(), context.league.id)) {
    const Submission bot = league::submission_by_id(context.database(), milestone.bot);
    all.emplace_back(league::json_of(milestone))["submission"] = number_of(bot.id);
    table.add({milestone.name, std::to_string(milestone.need) + '%',
               milestone.house_bot.empty() ? bot.filename : std::string(games::kHousePrefix) + milestone.house_bot,
               say_word("submission", name_of(bot.status))});
  }
  return print_result(arguments, all, table);
}

ExitStatus change_milestone(const Arguments& arguments) {
  if (!arguments.has("--need") && !arguments.has("--name")) throw UsageError(Message{"cli.milestone.no_change"});
  LeagueContext context(arguments, DataDirectory::For::updating);
  const MilestoneId id = league::milestone_named(context.database(), context.league.id, arguments.required("NAME")).id;
  return print_milestone(arguments, context,
                         league::change_milestone(context.database(), context.league, id, arguments.text("--name"),
                                                  chosen_need(arguments)));
}

ExitStatus remove_milestone(const Arguments& arguments) {
  LeagueContext context(arguments, DataDirectory::For::updating);
  const Milestone milestone =
      league::milestone_named(context.database(), context.league.id, arguments.required("NAME"));
  league::remove_milestone(context.database(), context.league, milestone.id);
  return print_result(arguments, league::json_of(milestone),
                      say_line("cli.milestone.removed", {{"name", milestone.name}}));
}

void print_gradebook(const league::Gradebook& book) {
  std::vector<std::string> columns = headings({"student_id", "real_name", "class", "nickname", "team"});
  for (const Milestone& milestone : book.milestones) columns.push_back(milestone.name);
  columns.push_back(headings({"place"}).front());
  TextTable table(std::move(columns));
  for (const league::MarkRow& row : book.rows) {
    std::vector<std::string> cells = {row.person.student_id, row.person.real_name, row.person.school_class,
                                      row.person.name, row.team()};
    for (const auto& day : row.passed_on) cells.push_back(day.value_or("-"));
    const bool is_disqualified = row.entrant && row.entrant->status == Entrant::Status::disqualified;
    cells.push_back(is_disqualified ? say_word("entrant", "disqualified")
                    : row.standing  ? std::to_string(row.standing->rank)
                                    : "-");
    table.add(std::move(cells));
  }
  table.print();
}

ExitStatus show_marks(const Arguments& arguments) {
  const std::string format = chosen_format(arguments);
  LeagueContext context(arguments, DataDirectory::For::reading);
  const league::Gradebook book =
      league::gradebook(context.database(), context.league, chosen_class(arguments, context.database()));
  if (format == "json") print_json(league::json_of(book));
  if (format == "csv") print_raw(with_chosen_separator(arguments, league::csv_of(book, terminal_locale())));
  if (format == "table") print_gradebook(book);
  flush_output();
  warn_of_open_attempts(context);
  return ExitStatus::done;
}

}  // namespace

void add_milestone_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kLeagueOption, kJsonOption}};
  constexpr Parameter kName{"NAME", "cli.help.milestone.name"};
  define("milestone add", add_milestone, "cli.help.milestone_add", "first house:starter --need 60")
      .takes({kName, kBotArgument, {"--need PERCENT", "cli.help.milestone_add.need"}, kSandboxOption});
  define("milestone list", list_milestones, "cli.help.milestone_list");
  define("milestone set", change_milestone, "cli.help.milestone_set", "first --need 55")
      .takes(
          {kName, {"--need PERCENT", "cli.help.milestone_set.need"}, {"--name TEXT", "cli.help.milestone_set.name"}});
  define("milestone remove", remove_milestone, "cli.help.milestone_remove", "first").takes({kName});
  define("marks", show_marks, "cli.help.marks", "--class 3b --format csv > marks.csv")
      .takes({{"--class TEXT", "cli.help.class.class"},
              {"--format table|json|csv", "cli.help.marks.format"},
              kSemicolonsOption});
}

}  // namespace liga::cli
