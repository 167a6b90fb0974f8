#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/status/queue_status.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

std::string paused_leagues(league::Database& database) {
  std::string text;
  for (const League& each : league::all_leagues(database)) {
    if (each.paused) text += say_line("cli.pause.league", {{"league", each.name}, {"word", shell_word(each.name)}});
  }
  return text;
}

ExitStatus run_due_work(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  log::set_level(log::Severity::info);
  {
    ProgressBar progress("fixtures");
    std::int64_t most = 0;
    daemon::run_until_done(data, machine.slots, machine.resources(), {}, [&] {
      const std::int64_t left = league::backlog(data.database()).fixtures;
      most = std::max(most, left);
      progress.show(most - left, most);
    });
  }
  const bool paused = league::is_paused(data.database());
  return print_result(
      arguments, {{"paused", paused}},
      (paused ? say_line("cli.run.paused") : say_line("cli.run.done")) + paused_leagues(data.database()));
}

std::string series_title(const Json& entry) {
  return entry.at("league").get<std::string>() + ", " + say_word("series", entry.at("kind").get<std::string>()) +
         (entry.at("round").is_null() ? "" : ' ' + dump(entry.at("round")));
}

std::string queue_in_words(const Json& queue) {
  const auto word = [](const Json& object, const char* key) { return object.at(key).get<std::string>(); };
  const auto number = [](const Json& object, const char* key) { return object.at(key).get<std::int64_t>(); };
  std::string text;
  if (queue.at("paused") == true)
    text += queue.at("trouble").is_null() ? say_line("cli.queue.paused")
                                          : say_line("cli.queue.in_trouble", {{"trouble", word(queue, "trouble")}});
  for (const Json& each : queue.at("troubles")) {
    text += fmt::format("{}: {}\n", word(each, "league"), trim(word(each, "message") + ' ' + word(each, "cause")));
    if (each.at("round").is_null()) continue;
    text += "  " + say_line("cli.queue.retry",
                            {{"round", dump(each.at("round"))}, {"league", shell_word(word(each, "league"))}});
  }
  const std::int64_t seconds = queue.at("seconds_left").is_null() ? 0 : queue.at("seconds_left").get<std::int64_t>();
  text += say_line(seconds == 0 ? "cli.queue.backlog" : "cli.queue.timed_backlog",
                   {{"submissions", number(queue, "submissions_waiting")},
                    {"fixtures", number(queue, "fixtures_waiting")},
                    {"time", rough_duration(std::chrono::seconds(seconds))}});
  const auto add_row = [&](const std::string& state, const std::string& what) {
    text += fmt::format("  {:<9} {}\n", state, what);
  };
  for (const Json& each : queue.at("running"))
    add_row(say("cli.queue.playing"), series_title(each) + ": " + join(each.at("bots"), ' ' + say("cli.versus") + ' '));
  for (const Json& each : queue.at("submissions")) {
    add_row(say_word("submission", word(each, "status")),
            say("cli.queue.submission", {{"id", number(each, "id")}, {"name", word(each, "entrant")}}));
  }
  for (const Json& each : queue.at("series")) {
    add_row(say(each.at("paused") == true ? "cli.queue.held" : "cli.queue.waiting"),
            each.at("awaited").is_null()
                ? say("cli.queue.series", {{"series", series_title(each)},
                                           {"waiting", number(each, "waiting")},
                                           {"set_aside", number(each, "set_aside")}})
                : series_title(each) + ": " + say("cli.cup.awaits", {{"round", number(each, "awaited")}}));
  }
  return text;
}

ExitStatus show_queue(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const Json queue = league::queue_status(data.database(), league::published_activity(data), terminal_account(),
                                          arguments.has("--json") ? Locale::en : terminal_locale());
  std::string text = queue_in_words(queue) + paused_leagues(data.database());
  if (!league::DirectoryLock::holder(data, league::DirectoryLock::Of::work)) text += say_line("cli.queue.idle");
  return print_result(arguments, queue, text);
}

template <bool kPaused>
ExitStatus set_paused(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  if (const auto name = arguments.text("--league")) {
    const League chosen = league::choose_league(data.database(), name);
    league::set_paused(data.database(), chosen.id, kPaused);
    const bool is_site_paused = league::is_paused(data.database());
    const char* code = kPaused ? "cli.pause.league" : is_site_paused ? "cli.resume.site_paused" : "cli.resume.league";
    return print_result(arguments, {{"paused", kPaused || is_site_paused}, {"league", chosen.name}},
                        say_line(code, {{"league", chosen.name}, {"word", shell_word(chosen.name)}}));
  }
  league::set_paused(data.database(), kPaused);
  return print_result(
      arguments, {{"paused", kPaused}},
      kPaused ? say_line("cli.pause.done") : say_line("cli.resume.done") + paused_leagues(data.database()));
}

}  // namespace

void add_queue_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  define("run", run_due_work, "cli.help.run", "--jobs 4").takes({kJobsOption, kSandboxOption});
  define("queue", show_queue, "cli.help.queue");
  define("pause", set_paused<true>, "cli.help.pause").takes("--league NAME", "cli.help.pause.league");
  define("resume", set_paused<false>, "cli.help.resume").takes("--league NAME", "cli.help.pause.league");
}

}  // namespace liga::cli
