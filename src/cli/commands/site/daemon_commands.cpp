#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "arguments/options.hpp"
#include "arguments/prompt.hpp"
#include "commands/commands.hpp"
#include "commands/site/serving.hpp"
#include "commands/site/worker_commands.hpp"
#include "liga/core/log.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/leagues/calendar.hpp"

namespace liga::cli {
namespace {

using league::DirectoryLock;

// Returns a warning if only this machine can reach the site, and otherwise empty text.
std::string loopback_warning(const Settings& configuration, const Address& address, const fs::path& data) {
  if (!address.is_loopback() || !configuration.word("public_url").empty()) return "";
  return fmt::format(
      "Only this machine can reach the site. To let others in, use --listen 0.0.0.0:{}, or set \"listen\" in {}",
      address.port, DataDirectory::configuration_in(data).string());
}

ExitStatus serve(const Arguments& arguments) {
  const Settings configuration = with_flags_applied(arguments, chosen_configuration(arguments));
  const LocalMachine machine = LocalMachine::configured(arguments, 0);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const auto daemon_lock = DirectoryLock::try_to_take(data, DirectoryLock::Of::daemon);
  if (!daemon_lock) {
    throw Refusal(fmt::format("another daemon (liga serve, process {}) is already running on {}",
                              DirectoryLock::holder(data, DirectoryLock::Of::daemon).value_or(0),
                              data.path().string()));
  }
  const std::string& level = configuration.word("log_level");
  const std::string& file = configuration.word("log_file");
  log::set_level(level == "debug" ? log::Level::debug : level == "info" ? log::Level::info : log::Level::warning);
  log::use_daemon_format(file.empty() ? "" : data.path() / file, configuration.number("log_mib") * kMiB,
                         configuration.number("log_files"));

  run_daemon(data, configuration, machine, [&](const Address& address) {
    const std::string behind =
        configuration.word("public_url").empty() ? "" : ", through http://" + address.text() + '/';
    log::info(fmt::format("serving {} at {}{}", data.path().string(), site_url(configuration, address), behind));
    if (const std::string warning = loopback_warning(configuration, address, data.path()); !warning.empty())
      log::warning(warning);
  });
  log::info("stopping; unfinished fixtures will be played again at the next start");
  return ExitStatus::done;
}

ExitStatus init(const Arguments& arguments) {
  const fs::path path = data_path(arguments);
  const fs::path file = DataDirectory::configuration_in(path);
  {
    DataDirectory stored(path, known_games(), DataDirectory::For::reading);
    if (league::has_organiser(stored.database())) {
      throw Refusal(fmt::format("{} is already set up. Change {} or use `liga account`", path.string(), file.string()));
    }
  }
  Settings configuration = with_flags_applied(arguments, daemon::read_site_configuration(file));
  const std::string name = option_or_prompt(arguments, "--organiser", "Your name as the organiser", std::nullopt,
                                            [](const std::string& typed) { league::validated_entrant_name(typed); });
  const std::string zone = option_or_prompt(arguments, "--time-zone", "Time zone", league::Calendar("").zone(),
                                            [](const std::string& typed) { (void)league::Calendar(typed).zone(); });
  const std::string listen = option_or_prompt(arguments, "--listen", "Address (0.0.0.0:8080 lets other machines in)",
                                              configuration.word("listen"), Address::parse);
  daemon::set_configured(configuration, "listen", listen);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const Account organiser =
      league::prepare_account({.name = name, .password = password, .role = Account::Role::organiser});

  DataDirectory data(path, known_games(), DataDirectory::For::writing);
  const std::string code = league::set_up_site(data.database(), organiser, zone, [&] {
    replace_file(fs::absolute(file), daemon::configuration_text(configuration));
  });

  const std::string url = site_url(configuration, Address::parse(listen));
  std::string text = fmt::format("Site:       {}\nJoin code:  {}\nOrganiser:  {}\n", url, code, organiser.name);
  if (!arguments.has("--password")) text += "Password:   " + password + " (shown only this once)\n";
  const std::string warning = loopback_warning(configuration, Address::parse(listen), path);
  text += fmt::format("\nStart the daemon with `liga serve{}`.{}\n",
                      arguments.has("--data") ? " --data " + path.string() : "", warning.empty() ? "" : "\n" + warning);
  return print_result(arguments,
                      {{"url", url},
                       {"join_code", code},
                       {"organiser", organiser.name},
                       {"password", password},
                       {"time_zone", league::Calendar(zone).zone()}},
                      text);
}

}  // namespace

void add_daemon_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption}};
  constexpr Parameter kListen{"--listen HOST:PORT", "The address to listen on (default: 127.0.0.1:8080)"};
  constexpr Parameter kPublicUrl{"--public-url URL", "The address that people use, if the site is behind a proxy"};
  define("init", init, "Set up a data directory: its organiser, time zone and address",
         "--organiser 'Pani Nowak' --time-zone Europe/Warsaw --listen 0.0.0.0:8080")
      .takes("--organiser NAME", "The first organiser's name")
      .takes("--password TEXT", "The organiser's password (default: a random one, shown once)")
      .takes("--time-zone ZONE", "The site's time zone, such as Europe/Warsaw (default: this machine's)")
      .takes({kListen, kPublicUrl, kJsonOption});
  Command& command = define("serve", serve, "Run the daemon: serve the site, keep the ladder, start rounds on time",
                            "--listen 0.0.0.0:8080")
                         .takes("--config FILE", "The configuration file (default: liga.jsonc in the data directory)")
                         .takes({kListen, kPublicUrl, kJobsOption, kSandboxOption});
  add_nats_options(command);
}

}  // namespace liga::cli
