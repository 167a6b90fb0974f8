#include "commands/site/worker_commands.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <array>

#include "commands/commands.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "liga/daemon/configuration.hpp"
#include "liga/league/status/activity.hpp"
#include "output/terminal.hpp"

#ifdef LIGA_CLUSTER
#include "liga/cluster/cluster_player.hpp"
#include "liga/cluster/worker.hpp"
#include "liga/core/names.hpp"
#endif

namespace liga::cli {
namespace {

#ifdef LIGA_CLUSTER

// Returns the NATS server of a configuration, whose relative paths start from `folder`.
cluster::NatsServer server_in(const Settings& configuration, const fs::path& folder) {
  const auto file = [&](const char* key) {
    return configuration.word(key).empty() ? fs::path() : folder / configuration.word(key);
  };
  return cluster::NatsServer::at(configuration.word("nats"), file("nats_credentials"), file("nats_ca"),
                                 file("nats_cert"));
}

daemon::PlayerMaker cluster_player_maker(const Settings& configuration, const fs::path& data,
                                         const LocalMachine& machine) {
  return [server = server_in(configuration, data), &machine] {
    return cluster::make_cluster_player(server, machine.resources(), machine.slots.slots());
  };
}

ExitStatus run_worker(const Arguments& arguments) {
  const bool has_file = arguments.has("--config");
  const Settings configuration = with_flags_applied(
      arguments, has_file ? chosen_configuration(arguments) : Settings::of(daemon::configuration_definitions()));
  if (configuration.word("nats").empty()) throw UsageError(Message{"cli.argument.needed", {{"option", "--nats"}}});
  const std::int64_t jobs = configuration.number("jobs");
  const cluster::WorkerOptions options{
      known_games(),
      server_in(configuration, has_file ? fs::path(arguments.required("--config")).parent_path() : ""),
      clean_name(arguments.text("--name").value_or(host_name()), "worker"),
      jobs > 0 && !arguments.has("--jobs") ? jobs : chosen_jobs(arguments),
      chosen_protection(arguments),
      arguments.number("--cache-mib", 1, 1'000'000).value_or(1024) * kMiB};
  log::set_level(configuration.word("log_level") == "debug" ? log::Severity::debug : log::Severity::info);
  log::use_daemon_format("", 0, 0);
  log::info(fmt::format("the worker {} has {} for {}", options.name,
                        counted(static_cast<std::int64_t>(options.slots), "slot"), options.server.url));
  cluster::work_for_daemon(options);
  log::info("stopping; unfinished fixtures have been returned to the daemon");
  return ExitStatus::done;
}

#else

daemon::PlayerMaker cluster_player_maker(const Settings& /*configuration*/, const fs::path& /*data*/,
                                         const LocalMachine& /*machine*/) {
  throw Refusal(Message{"cli.worker.no_nats"});
}

ExitStatus run_worker(const Arguments& /*arguments*/) { throw Refusal(Message{"cli.worker.no_nats"}); }

#endif

ExitStatus list_workers(const Arguments& arguments) {
  const DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const WorkerPool worker_pool = league::published_activity(data).worker_pool;
  TextTable table(headings({"worker", "slots", "playing", "fixtures", "per_minute", "speed", "note"}));
  for (const WorkerReport& worker : worker_pool.workers) {
    table.add({worker.name, std::to_string(worker.slots), std::to_string(worker.playing),
               std::to_string(worker.fixtures), decimal(worker.fixtures_a_minute, 1, terminal_locale()),
               fmt::format("{:.0f}", 100 * worker.speed),
               !worker.set_aside.empty() ? say("cli.worker.set_aside", {{"reason", worker.set_aside}})
               : worker.speed_differs()  ? say("cli.worker.speed_differs")
                                         : ""});
  }
  if (!worker_pool.trouble.empty() && !arguments.has("--json"))
    print(say_line("cli.worker.trouble", {{"trouble", worker_pool.trouble}}));
  if (!worker_pool.workers.empty()) return print_result(arguments, json_of(worker_pool), table);
  return print_result(arguments, json_of(worker_pool), say_line("cli.worker.none"));
}

}  // namespace

void add_nats_options(Command& command) {
  command.takes("--nats URL", "cli.help.worker.nats")
      .takes("--nats-credentials FILE", "cli.help.worker.nats_credentials")
      .takes("--nats-ca FILE", "cli.help.worker.nats_ca")
      .takes("--nats-cert FILE", "cli.help.worker.nats_cert");
}

std::string host_name() {
  std::array<char, 256> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 && name[0] != '\0' ? name.data() : "localhost";
}

daemon::PlayerMaker fixture_player_maker(const Settings& configuration, const fs::path& data,
                                         const LocalMachine& machine) {
  if (!configuration.word("nats").empty()) return cluster_player_maker(configuration, data, machine);
  return [&machine] { return std::make_unique<referee::Slots>(machine.resources(), machine.slots.slots()); };
}

void add_worker_commands(CommandList& commands) {
  const CommandDefiner define{commands};
  Command& worker = define("worker", run_worker, "cli.help.worker", "--nats nats://192.168.0.10:4222")
                        .takes("--name NAME", "cli.help.worker.name")
                        .takes("--cache-mib N", "cli.help.worker.cache_mib")
                        .takes("--config FILE", "cli.help.worker.config")
                        .takes({kDataOption, kJobsOption, kSandboxOption});
  add_nats_options(worker);
  define("workers", list_workers, "cli.help.workers").takes({kDataOption, kJsonOption});
}

}  // namespace liga::cli
