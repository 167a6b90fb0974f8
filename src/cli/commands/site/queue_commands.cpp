#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/rounds/rounds.hpp"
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

ExitStatus show_queue(const Arguments& arguments) {
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const Json queue = league::queue_status(data.database(), league::published_activity(data),
                                          Account{.role = Account::Role::organiser});
  if (arguments.has("--json")) return print_json_result(queue);
  if (queue.at("paused") == true)
    print("Paused: " +
          (queue.at("trouble").is_null() ? "until `liga resume`" : queue.at("trouble").get<std::string>()) + ".\n");
  for (const Json& each : queue.at("troubles")) {
    print(std::string(trim(fmt::format("{}: {} {}", each.at("league").get<std::string>(),
                                       each.at("message").get<std::string>(), each.at("cause").get<std::string>()))) +
          '\n');
    if (!each.at("round").is_null())
      print(fmt::format("  To play them: liga round retry {} --league {}\n", dump(each.at("round")),
                        shell_word(each.at("league").get<std::string>())));
  }
  const Json& seconds = queue.at("seconds_left");
  print(fmt::format("{} and {} are waiting{}.\n", counted(queue.at("submissions_waiting"), "submission"),
                    counted(queue.at("fixtures_waiting"), "fixture"),
                    seconds.is_null() || seconds == 0
                        ? ""
                        : ", for about " + rough_duration(std::chrono::seconds(seconds.get<std::int64_t>()))));
  for (const Json& each : queue.at("running"))
    print(fmt::format("  playing   {}: {}\n", series_title(each), join(each.at("bots"), " v ")));
  for (const Json& each : queue.at("submissions")) {
    print(fmt::format("  {:<10}submission {} of {}\n", each.at("status").get<std::string>(), dump(each.at("id")),
                      each.at("entrant").get<std::string>()));
  }
  for (const Json& each : queue.at("series")) {
    print(fmt::format("  waiting   {}: {} to play, {} set aside\n", series_title(each), dump(each.at("waiting")),
                      dump(each.at("set_aside"))));
  }
  if (!league::DirectoryLock::holder(data, league::DirectoryLock::Of::work))
    print("No process is working on this queue. Start `liga serve` or `liga run`.\n");
  return ExitStatus::done;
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
