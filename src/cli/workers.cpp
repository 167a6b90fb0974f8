#include "workers.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "liga/core/log.hpp"
#include "liga/core/message.hpp"
#include "liga/core/names.hpp"
#include "liga/league/status/queue_status.hpp"
#include "output/terminal.hpp"
#include "serving.hpp"

#ifdef LIGA_CLUSTER
#include "liga/cluster/cluster_player.hpp"
#include "liga/cluster/worker.hpp"
#endif

namespace liga::cli {
namespace {

#ifdef LIGA_CLUSTER

// Relative paths start from `folder`.
cluster::NatsServer server_in(const Settings& configuration, const fs::path& folder) {
  const auto file = [&](const char* key) {
    return configuration.word(key).empty() ? fs::path() : folder / configuration.word(key);
  };
  return cluster::NatsServer::at(configuration.word("nats"), file("nats_credentials"), file("nats_ca"),
                                 file("nats_cert"));
}

daemon::PlayerMaker fleet_for(const Settings& configuration, const fs::path& data, const LocalMachine& machine) {
  return [server = server_in(configuration, data), &machine] {
    return cluster::make_cluster_player(server, machine.resources(), machine.slots.slots());
  };
}

Status work(const Arguments& arguments) {
  const bool has_file = arguments.has("--config");
  const Settings configuration = with_flags(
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
  log::info("stopping; what was in play has been handed back");
  return Status::done;
}

#else

constexpr const char* kBuiltWithout =
    "this Liga was built without the NATS client; install libnats-dev and build it again";

daemon::PlayerMaker fleet_for(const Settings& /*configuration*/, const fs::path& /*data*/,
                              const LocalMachine& /*machine*/) {
  throw Refusal(kBuiltWithout);
}

Status work(const Arguments& /*arguments*/) { throw Refusal(kBuiltWithout); }

#endif

Status list(const Arguments& arguments) {
  const league::DataDirectory data(data_path(arguments), known_games(), league::DataDirectory::For::reading);
  const WorkerPool worker_pool = league::published_activity(data).worker_pool;
  if (arguments.has("--json")) {
    print_json(json_of(worker_pool));
    return Status::done;
  }
  TextTable table({"Worker", "Slots", "Playing", "Fixtures", "A minute", "Speed %", "Note"});
  for (const WorkerReport& worker : worker_pool.workers) {
    table.add({worker.name, std::to_string(worker.slots), std::to_string(worker.playing),
               std::to_string(worker.fixtures), fmt::format("{:.1f}", worker.fixtures_a_minute),
               fmt::format("{:.0f}", 100 * worker.speed),
               !worker.set_aside.empty() ? "set aside: " + worker.set_aside
               : worker.speed_differs()  ? "its speed differs enough to matter to a bot's clock"
                                         : ""});
  }
  worker_pool.workers.empty() ? print("No worker is in touch. They join a daemon that runs with --nats URL.\n")
                              : table.print();
  if (!worker_pool.trouble.empty()) print("Trouble: " + worker_pool.trouble + ".\n");
  return Status::done;
}

}  // namespace

std::vector<Parameter> with_nats_options(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--nats", "URL", "The NATS server between a daemon and its workers: nats://HOST:PORT or tls://HOST:PORT"},
       {"--nats-credentials", "FILE", "A file with USER:PASSWORD or a token, or a .creds file"},
       {"--nats-ca", "FILE", "The certificate that signed the server's"},
       {"--nats-cert", "FILE", "This machine's certificate and key, if the server asks for them"}});
  return parameters;
}

daemon::PlayerMaker player_for(const Settings& configuration, const fs::path& data, const LocalMachine& machine) {
  if (!configuration.word("nats").empty()) return fleet_for(configuration, data, machine);
  return [&machine] { return std::make_unique<referee::Slots>(machine.resources(), machine.slots.slots()); };
}

std::vector<Command> worker_commands() {
  return {{"worker", "Play fixtures for a daemon on another machine", "liga worker --nats nats://192.168.0.10:4222",
           with_nats_options({jobs_option(),
                              {"--name", "NAME", "What the daemon calls it (default: this machine's name)"},
                              {"--cache-mib", "N", "The most that it keeps of the programs (default: 1024)"},
                              {"--config", "FILE", "A configuration, for its keys nats*, jobs and log_level"},
                              sandbox_option()}),
           work},
          {"workers",
           "Show the daemon's workers, their slots and their rates",
           "liga workers",
           {data_option(), json_option()},
           list}};
}

}  // namespace liga::cli
