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
  if (configuration.word("nats").empty()) throw UsageError("--nats is needed");
  const std::int64_t jobs = configuration.number("jobs");
  const cluster::WorkerOptions options{
      known_games(),
      server_in(configuration, has_file ? fs::path(arguments.required("--config")).parent_path() : ""),
      clean_name(arguments.text("--name").value_or(host_name()), "worker"),
      jobs > 0 && !arguments.has("--jobs") ? jobs : chosen_jobs(arguments),
      chosen_protection(arguments),
      arguments.number("--cache-mib", 1, 1'000'000).value_or(1024) * kMiB};
  log::set_level(configuration.word("log_level") == "debug" ? log::Level::debug : log::Level::info);
  log::use_daemon_format("", 0, 0);
  log::info(fmt::format("the worker {} has {} for {}", options.name,
                        counted(static_cast<std::int64_t>(options.slots), "slot"), options.server.url));
  cluster::work_for_daemon(options);
  log::info("stopping; unfinished fixtures have been returned to the daemon");
  return ExitStatus::done;
}

#else

constexpr const char* kBuiltWithoutNats =
    "this Liga was built without the NATS client; install libnats-dev and build it again";

daemon::PlayerMaker cluster_player_maker(const Settings& /*configuration*/, const fs::path& /*data*/,
                                         const LocalMachine& /*machine*/) {
  throw Refusal(kBuiltWithoutNats);
}

ExitStatus run_worker(const Arguments& /*arguments*/) { throw Refusal(kBuiltWithoutNats); }

#endif

ExitStatus list_workers(const Arguments& arguments) {
  const DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const WorkerPool worker_pool = league::published_activity(data).worker_pool;
  TextTable table({"Worker", "Slots", "Playing", "Fixtures", "Per minute", "Speed %", "Note"});
  for (const WorkerReport& worker : worker_pool.workers) {
    table.add({worker.name, std::to_string(worker.slots), std::to_string(worker.playing),
               std::to_string(worker.fixtures), fmt::format("{:.1f}", worker.fixtures_a_minute),
               fmt::format("{:.0f}", 100 * worker.speed),
               !worker.set_aside.empty() ? "set aside: " + worker.set_aside
               : worker.speed_differs()  ? "its speed differs enough to matter to a bot's clock"
                                         : ""});
  }
  if (!worker_pool.trouble.empty() && !arguments.has("--json")) print("Trouble: " + worker_pool.trouble + ".\n");
  if (!worker_pool.workers.empty()) return print_result(arguments, json_of(worker_pool), table);
  return print_result(arguments, json_of(worker_pool),
                      "No worker is connected. Workers can join a daemon that runs with --nats URL.\n");
}

}  // namespace

void add_nats_options(Command& command) {
  command.takes("--nats URL", "The NATS server between a daemon and its workers: nats://HOST:PORT or tls://HOST:PORT")
      .takes("--nats-credentials FILE", "A file with USER:PASSWORD or a token, or a .creds file")
      .takes("--nats-ca FILE", "The certificate of the authority that signed the server's certificate")
      .takes("--nats-cert FILE", "This machine's certificate and key, if the server asks for them");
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
  Command& worker =
      define("worker", run_worker, "Play fixtures for a daemon on another machine", "--nats nats://192.168.0.10:4222")
          .takes("--name NAME", "The name that the daemon shows for this worker (default: this machine's name)")
          .takes("--cache-mib N", "How many MiB of programs to keep (default: 1024)")
          .takes("--config FILE", "A configuration file, of which the keys nats*, jobs and log_level are used")
          .takes({kJobsOption, kSandboxOption});
  add_nats_options(worker);
  define("workers", list_workers, "Show the daemon's workers, their slots and their rates")
      .takes({kDataOption, kJsonOption});
}

}  // namespace liga::cli
