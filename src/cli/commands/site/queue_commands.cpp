#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/status/queue_status.hpp"
#include "liga/league/status/troubles.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

ExitStatus run_due_work(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  log::set_level(log::Level::info);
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
  return print_result(arguments, {{"paused", paused}},
                      paused ? "Play is paused until `liga resume`.\n" : "Everything that was due is done.\n");
}

std::string series_title(const Json& entry) {
  return entry.at("league").get<std::string>() + ", " +
         (entry.at("round").is_null() ? entry.at("kind").get<std::string>() : "round " + dump(entry.at("round")));
}

std::string queue_in_words(const Json& queue) {
  const auto word = [](const Json& object, const char* key) { return object.at(key).get<std::string>(); };
  std::string text;
  if (queue.at("paused") == true)
    text += "Paused: " + (queue.at("trouble").is_null() ? "until `liga resume`" : word(queue, "trouble")) + ".\n";
  for (const Json& each : queue.at("troubles")) {
    text += fmt::format("{}: {}\n", word(each, "league"), trim(word(each, "message") + ' ' + word(each, "cause")));
    if (each.at("round").is_null()) continue;
    text += fmt::format("  To play them: liga round retry {} --league {}\n", dump(each.at("round")),
                        shell_word(word(each, "league")));
  }
  const std::int64_t seconds = queue.at("seconds_left").is_null() ? 0 : queue.at("seconds_left").get<std::int64_t>();
  text += fmt::format("{} and {} are waiting{}.\n", counted(queue.at("submissions_waiting"), "submission"),
                      counted(queue.at("fixtures_waiting"), "fixture"),
                      seconds == 0 ? "" : ", for about " + rough_duration(std::chrono::seconds(seconds)));
  for (const Json& each : queue.at("running"))
    text += fmt::format("  playing   {}: {}\n", series_title(each), join(each.at("bots"), " v "));
  for (const Json& each : queue.at("submissions"))
    text +=
        fmt::format("  {:<10}submission {} of {}\n", word(each, "status"), dump(each.at("id")), word(each, "entrant"));
  for (const Json& each : queue.at("series"))
    text += fmt::format("  waiting   {}: {} to play, {} set aside\n", series_title(each), dump(each.at("waiting")),
                        dump(each.at("set_aside")));
  return text;
}

ExitStatus show_queue(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const Json queue = league::queue_status(data.database(), league::published_activity(data),
                                          Account{.role = Account::Role::organiser});
  std::string text = queue_in_words(queue);
  if (!league::DirectoryLock::holder(data, league::DirectoryLock::Of::work))
    text += "No process is working on this queue. Start `liga serve` or `liga run`.\n";
  return print_result(arguments, queue, text);
}

template <bool kPaused>
ExitStatus set_paused(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  league::set_paused(data.database(), kPaused);
  return print_result(
      arguments, {{"paused", kPaused}},
      kPaused ? "Paused. Fixtures in play will finish, and no more start until `liga resume`.\n" : "Resumed.\n");
}

}  // namespace

void add_queue_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  define("run", run_due_work, "Do all the work that is due, then exit", "--jobs 4")
      .takes({kJobsOption, kSandboxOption});
  define("queue", show_queue, "Show what is running, what is waiting, and for about how long");
  define("pause", set_paused<true>, "Stop starting fixtures until `liga resume`");
  define("resume", set_paused<false>, "End a pause, and retry the submissions and ladder fixtures that were set aside");
}

}  // namespace liga::cli
