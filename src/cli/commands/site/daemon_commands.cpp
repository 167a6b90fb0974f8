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

// Returns a warning if only this machine can reach the site.
std::optional<Message> loopback_warning(const Settings& configuration, const Address& address, const fs::path& data) {
  if (!address.is_loopback() || !configuration.word("public_url").empty()) return std::nullopt;
  return Message{"cli.site.loopback",
                 {{"port", address.port}, {"file", DataDirectory::configuration_in(data).string()}}};
}

ExitStatus serve(const Arguments& arguments) {
  const Settings configuration = with_flags_applied(arguments, chosen_configuration(arguments));
  const LocalMachine machine = LocalMachine::configured(arguments, 0);
  DataDirectory data = open_data(arguments, DataDirectory::For::writing);
  const auto daemon_lock = DirectoryLock::try_to_take(data, DirectoryLock::Of::daemon);
  if (!daemon_lock) {
    throw Refusal(Message{"cli.serve.running",
                          {{"process", DirectoryLock::holder(data, DirectoryLock::Of::daemon).value_or(0)},
                           {"path", data.path().string()}}});
  }
  const std::string& level = configuration.word("log_level");
  const std::string& file = configuration.word("log_file");
  log::set_level(level == "debug"  ? log::Severity::debug
                 : level == "info" ? log::Severity::info
                                   : log::Severity::warning);
  log::use_daemon_format(file.empty() ? "" : data.path() / file, configuration.number("log_mib") * kMiB,
                         configuration.number("log_files"));

  run_daemon(data, configuration, machine, [&](const Address& address) {
    const std::string behind =
        configuration.word("public_url").empty() ? "" : ", through http://" + address.text() + '/';
    log::info(fmt::format("serving {} at {}{}", data.path().string(), site_url(configuration, address), behind));
    if (const auto warning = loopback_warning(configuration, address, data.path())) log::warning(warning->text());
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
      throw Refusal(Message{"cli.init.done_before", {{"path", path.string()}, {"file", file.string()}}});
    }
  }
  Settings configuration = with_flags_applied(arguments, daemon::read_site_configuration(file));
  const std::string name = option_or_prompt(arguments, "--organiser", say("cli.init.ask_name"), std::nullopt,
                                            [](const std::string& typed) { league::validated_entrant_name(typed); });
  const std::string zone =
      option_or_prompt(arguments, "--time-zone", say("cli.init.ask_zone"), league::Calendar("").zone(),
                       [](const std::string& typed) { (void)league::Calendar(typed).zone(); });
  const std::string listen = option_or_prompt(arguments, "--listen", say("cli.init.ask_address"),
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
  std::string text = say_line("cli.init.site", {{"url", url}, {"code", code}, {"name", organiser.name}});
  if (!arguments.has("--password")) text += say_line("cli.init.password", {{"password", password}});
  const auto warning = loopback_warning(configuration, Address::parse(listen), path);
  text += '\n' + say_line("cli.init.next", {{"options", arguments.has("--data") ? " --data " + path.string() : ""}});
  if (warning) text += say(*warning) + '\n';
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
  constexpr Parameter kListen{"--listen HOST:PORT", "cli.help.daemon.listen"};
  constexpr Parameter kPublicUrl{"--public-url URL", "cli.help.daemon.public_url"};
  define("init", init, "cli.help.init", "--organiser 'Pani Nowak' --time-zone Europe/Warsaw --listen 0.0.0.0:8080")
      .takes("--organiser NAME", "cli.help.init.organiser")
      .takes("--password TEXT", "cli.help.init.password")
      .takes("--time-zone ZONE", "cli.help.init.time_zone")
      .takes({kListen, kPublicUrl, kJsonOption});
  Command& command = define("serve", serve, "cli.help.serve", "--listen 0.0.0.0:8080")
                         .takes("--config FILE", "cli.help.serve.config")
                         .takes({kListen, kPublicUrl, kJobsOption, kSandboxOption});
  add_nats_options(command);
}

}  // namespace liga::cli
