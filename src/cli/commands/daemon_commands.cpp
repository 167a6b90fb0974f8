#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <thread>

#include "liga/core/log.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "options.hpp"
#include "output/terminal.hpp"
#include "prompt.hpp"
#include "serving.hpp"
#include "workers.hpp"

namespace liga::cli {
namespace {

using league::DataDirectory;
using league::DirectoryLock;

// Empty if others can reach it.
std::string reach_of(const Settings& configuration, const Address& address, const fs::path& data) {
  if (!address.is_loopback() || !configuration.word("public_url").empty()) return "";
  return fmt::format("Only this machine can reach it. For others, use --listen 0.0.0.0:{}, or set \"listen\" in {}",
                     address.port, league::DataDirectory::configuration_in(data).string());
}

Status serve(const Arguments& arguments) {
  const Settings configuration = with_flags(arguments, chosen_configuration(arguments));
  const LocalMachine wanted = LocalMachine::configured(arguments, 0);
  DataDirectory data(data_path_to_write(arguments), known_games(), DataDirectory::For::writing);
  const auto only_daemon = DirectoryLock::try_to_take(data, DirectoryLock::Of::daemon);
  if (!only_daemon) {
    throw Refusal(fmt::format("another daemon (liga serve, process {}) is already running on {}",
                              DirectoryLock::holder(data, DirectoryLock::Of::daemon).value_or(0),
                              data.path().string()));
  }
  const std::string& level = configuration.word("log_level");
  const std::string& file = configuration.word("log_file");
  log::set_level(level == "debug" ? log::Level::debug : level == "info" ? log::Level::info : log::Level::warning);
  log::use_daemon_format(file.empty() ? "" : data.path() / file, configuration.number("log_mib") * kMiB,
                         configuration.number("log_files"));

  run_daemon(data, configuration, wanted, [&](const Address& address) {
    const std::string behind =
        configuration.word("public_url").empty() ? "" : ", through http://" + address.text() + '/';
    log::info(fmt::format("serving {} at {}{}", data.path().string(), url_of(configuration, address), behind));
    if (const std::string reach = reach_of(configuration, address, data.path()); !reach.empty()) log::warning(reach);
  });
  log::info("stopping; what was in play will be played again");
  return Status::done;
}

Status init(const Arguments& arguments) {
  const fs::path path = data_path(arguments);
  const fs::path file = league::DataDirectory::configuration_in(path);
  {
    DataDirectory stored(path, known_games(), DataDirectory::For::reading);
    if (league::has_organiser(stored.database())) {
      throw Refusal(fmt::format("{} is already set up. Change {} or use `liga account`", path.string(), file.string()));
    }
  }
  Settings configuration = with_flags(arguments, daemon::read_site_configuration(file));
  const std::string name = answer(arguments, "--organiser", "Your name as the organiser", std::nullopt,
                                  [](const std::string& typed) { league::entrant_name(typed); });
  const std::string zone = answer(arguments, "--time-zone", "Time zone", league::Calendar("").zone(),
                                  [](const std::string& typed) { (void)league::Calendar(typed).zone(); });
  const std::string listen = answer(arguments, "--listen", "Address (0.0.0.0:8080 lets other machines in)",
                                    configuration.word("listen"), Address::parse);
  daemon::set_configured(configuration, "listen", listen);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const Account organiser =
      league::prepare_account({.name = name, .password = password, .role = Account::Role::organiser});

  DataDirectory data(path, known_games(), DataDirectory::For::writing);
  const std::string code = league::set_up_site(data.database(), organiser, zone, [&] {
    replace_file(fs::absolute(file), daemon::configuration_text(configuration));
  });

  const std::string url = url_of(configuration, Address::parse(listen));
  if (arguments.has("--json")) {
    print_json({{"url", url},
                {"join_code", code},
                {"organiser", organiser.name},
                {"password", password},
                {"time_zone", league::Calendar(zone).zone()}});
    return Status::done;
  }
  print(fmt::format("Site:       {}\nJoin code:  {}\nOrganiser:  {}\n", url, code, organiser.name));
  if (!arguments.has("--password")) print("Password:   " + password + " (shown only this once)\n");
  const std::string reach = reach_of(configuration, Address::parse(listen), path);
  print(fmt::format("\nStart it with `liga serve{}`.{}\n", arguments.has("--data") ? " --data " + path.string() : "",
                    reach.empty() ? "" : "\n" + reach));
  return Status::done;
}

}  // namespace

std::vector<Command> daemon_commands() {
  const Parameter listen{"--listen", "HOST:PORT", "Where to listen (default: 127.0.0.1:8080)"};
  const Parameter public_url{"--public-url", "URL", "The address that people use, if a proxy stands in front"};
  return {
      {"init",
       "Set up a data directory: its organiser, time zone and address",
       "liga init --organiser 'Pani Nowak' --time-zone Europe/Warsaw --listen 0.0.0.0:8080",
       {{"--organiser", "NAME", "The first organiser"},
        {"--password", "TEXT", "Their password (default: a random one, shown once)"},
        {"--time-zone", "ZONE", "Such as Europe/Warsaw (default: this machine's)"},
        listen,
        public_url,
        data_option(),
        json_option()},
       init},
      {"serve", "Run the daemon: serve the site, keep the ladder, start rounds on time",
       "liga serve --listen 0.0.0.0:8080",
       with_nats_options({listen, public_url, jobs_option(), config_option(), data_option(), sandbox_option()}), serve},
  };
}

}  // namespace liga::cli
