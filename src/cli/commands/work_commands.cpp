#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/league/rounds/rounds.hpp"
#include "liga/league/status/queue_status.hpp"
#include "liga/league/status/troubles.hpp"
#include "options.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;

Status run(const Arguments& arguments) {
  LocalMachine machine = LocalMachine::configured(arguments);
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  log::set_level(log::Level::info);
  {
    Progress progress("fixtures");
    std::int64_t most = 0;
    daemon::run_until_done(data, machine.slots, machine.resources(), {}, [&] {
      const std::int64_t left = league::backlog(data.database()).fixtures;
      most = std::max(most, left);
      progress.show(most - left, most);
    });
  }
  const bool paused = league::is_paused(data.database());
  arguments.has("--json")
      ? print_json({{"paused", paused}})
      : print(paused ? "Play is paused until `liga resume`.\n" : "Everything that was due is done.\n");
  return Status::done;
}

std::string series_of(const Json& entry) {
  return entry.at("league").get<std::string>() + ", " +
         (entry.at("round").is_null() ? entry.at("kind").get<std::string>() : "round " + dump(entry.at("round")));
}

Status show_queue(const Arguments& arguments) {
  DataDirectory data(data_path(arguments), known_games(), DataDirectory::For::reading);
  const Json queue = league::queue_status(data.database(), league::published_activity(data),
                                          Account{.role = Account::Role::organiser});
  if (arguments.has("--json")) {
    print_json(queue);
    return Status::done;
  }
  if (queue.at("paused") == true)
    print("Paused: " +
          (queue.at("trouble").is_null() ? "until `liga resume`" : queue.at("trouble").get<std::string>()) + ".\n");
  for (const Json& each : queue.at("troubles")) {
    print(std::string(trim(fmt::format("{}: {} {}", each.at("league").get<std::string>(),
                                       each.at("message").get<std::string>(), each.at("cause").get<std::string>()))) +
          '\n');
  }
  const Json& seconds = queue.at("seconds_left");
  print(fmt::format("{} and {} wait{}.\n", counted(queue.at("submissions_waiting"), "submission"),
                    counted(queue.at("fixtures_waiting"), "fixture"),
                    seconds.is_null() || seconds == 0
                        ? ""
                        : ", for about " + roughly(std::chrono::seconds(seconds.get<std::int64_t>()))));
  for (const Json& each : queue.at("running"))
    print(fmt::format("  playing   {}: {}\n", series_of(each), join(each.at("bots"), " v ")));
  for (const Json& each : queue.at("submissions")) {
    print(fmt::format("  {:<10}submission {} of {}\n", each.at("status").get<std::string>(), dump(each.at("id")),
                      each.at("entrant").get<std::string>()));
  }
  for (const Json& each : queue.at("series")) {
    print(fmt::format("  waiting   {}: {} to play, {} set aside\n", series_of(each), dump(each.at("waiting")),
                      dump(each.at("set_aside"))));
  }
  if (!league::DirectoryLock::holder(data, league::DirectoryLock::Of::work))
    print("Nothing is at work here. Start `liga serve`, or `liga run`.\n");
  return Status::done;
}

template <bool kPaused>
Status set_paused(const Arguments& arguments) {
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  league::set_paused(data.database(), kPaused);

  arguments.has("--json")
      ? print_json({{"paused", kPaused}})
      : print(kPaused ? "Paused. Fixtures in play will finish, and no more start until `liga resume`.\n"
                      : "Resumed.\n");
  return Status::done;
}

}  // namespace

std::vector<Command> work_commands() {
  return {
      {"run",
       "Do all the work that is due, then exit",
       "liga run --jobs 4",
       {jobs_option(), data_option(), sandbox_option(), json_option()},
       run},
      {"queue",
       "Show what is running, what waits, and for about how long",
       "liga queue",
       {data_option(), json_option()},
       show_queue},
      {"pause", "Start no more fixtures", "liga pause", {data_option(), json_option()}, set_paused<true>},
      {"resume",
       "Go on after a pause, and retry the submissions and ladder fixtures that were set aside",
       "liga resume",
       {data_option(), json_option()},
       set_paused<false>},
  };
}

}  // namespace liga::cli
