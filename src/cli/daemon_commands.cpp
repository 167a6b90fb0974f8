#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <thread>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts.hpp"
#include "liga/league/queue_status.hpp"
#include "liga/league/schedules.hpp"
#include "liga/web/site.hpp"
#include "options.hpp"
#include "prompt.hpp"
#include "terminal.hpp"

namespace liga::cli {
namespace {

using league::Address;
using league::DataDirectory;
using league::Lock;
using std::chrono::milliseconds;

constexpr milliseconds kRest{40};
constexpr milliseconds kPublishEvery{500};

Settings with_flags(const Arguments& arguments, Settings configuration) {
  for (const auto& [flag, key] : {std::pair("--listen", "listen"), {"--public-url", "public_url"}}) {
    if (const auto value = arguments.text(flag)) league::set_configured(configuration, key, *value);
  }
  return configuration;
}

std::string url_of(const Settings& configuration, Address address) {
  if (!configuration.word("public_url").empty()) return configuration.word("public_url");
  std::array<char, 256> own{};
  if ((address.host == "0.0.0.0" || address.host == "::") && ::gethostname(own.data(), own.size() - 1) == 0)
    address.host = own.data();
  return "http://" + address.text() + "/";
}

// Empty if others can reach it.
std::string reach_of(const Settings& configuration, const Address& address, const fs::path& data) {
  if (!address.is_loopback() || !configuration.word("public_url").empty()) return "";
  return fmt::format("Only this machine can reach it. For others, use --listen 0.0.0.0:{}, or set \"listen\" in {}",
                     address.port, league::configuration_in(data).string());
}

// Until a signal comes. A failure that the worker cannot wait out is logged, and it starts afresh from the database.
void work(DataDirectory& data, sandbox::Protection protection, std::size_t jobs,
          const std::function<void(const league::Activity&)>& show) {
  std::optional<Lock> lock;
  for (bool said = false; interruption() == 0 && !(lock = Lock::try_to_take(data, Lock::Of::work));
       std::this_thread::sleep_for(kRest)) {
    if (!std::exchange(said, true)) log::info("waiting for another command to finish its work");
  }
  while (interruption() == 0) {
    try {
      Machine machine(protection, jobs);
      league::Worker worker(data, machine.means(), {});
      while (interruption() == 0) {
        if (!worker.step()) std::this_thread::sleep_for(kRest);
        show(worker.activity());
      }
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      log::warning(std::string("starting afresh after: ") + error.what());
      show({.trouble = error.what()});
      std::this_thread::sleep_for(std::chrono::seconds(2));
    }
  }
}

Status serve(const Arguments& arguments) {
  const Settings configuration = with_flags(arguments, chosen_configuration(arguments));
  const Machine wanted = Machine::configured(arguments, 0);
  DataDirectory data(data_path(arguments), DataDirectory::For::writing);
  const auto only_daemon = Lock::try_to_take(data, Lock::Of::daemon);
  if (!only_daemon) {
    throw Refusal(fmt::format("another daemon (liga serve, process {}) is already running on {}",
                              Lock::holder(data, Lock::Of::daemon).value_or(0), data.path().string()));
  }
  const std::string& level = configuration.word("log_level");
  const std::string& file = configuration.word("log_file");
  log::show_from(level == "debug" ? log::Level::debug : level == "info" ? log::Level::info : log::Level::warning);
  log::keep_record(file.empty() ? "" : data.path() / file, configuration.number("log_mib") * kMiB,
                   configuration.number("log_files"));

  std::mutex mutex;
  league::Activity activity;
  const web::Site site({data.path(), configuration, [&] {
                          const std::lock_guard lock(mutex);
                          return activity;
                        }});
  log::info(fmt::format("serving {} at {}", data.path().string(), url_of(configuration, site.address())));
  if (const std::string reach = reach_of(configuration, site.address(), data.path()); !reach.empty())
    log::warning(reach);
  if (wanted.protection == sandbox::Protection::off)
    log::warning("the sandbox is off: anyone who can upload can run anything as this user");

  std::chrono::steady_clock::time_point published;
  work(data, wanted.protection, wanted.slots.slots(), [&](const league::Activity& now) {
    if (std::chrono::steady_clock::now() - published >= kPublishEvery) {
      published = std::chrono::steady_clock::now();
      league::publish(data, now);
    }
    const std::lock_guard lock(mutex);
    activity = now;
  });
  log::info("stopping; what was in play will be played again");
  return Status::done;
}

Status init(const Arguments& arguments) {
  const fs::path path = data_path(arguments);
  const fs::path file = league::configuration_in(path);
  {
    DataDirectory stored(path, DataDirectory::For::reading);
    if (std::ranges::any_of(store::accounts(stored.database()), &league::Account::organises)) {
      throw Refusal(fmt::format("{} is already set up. Change {} or use `liga account`", path.string(), file.string()));
    }
  }
  Settings configuration = with_flags(arguments, league::read_site_configuration(file));
  const std::string name = answer(arguments, "--organiser", "Your name as the organiser", std::nullopt,
                                  [](const std::string& typed) { league::entrant_name(typed); });
  const std::string zone = answer(arguments, "--time-zone", "Time zone", league::Calendar("").zone(),
                                  [](const std::string& typed) { (void)league::Calendar(typed).zone(); });
  const std::string listen = answer(arguments, "--listen", "Address (0.0.0.0:8080 lets other machines in)",
                                    configuration.word("listen"), Address::parse);
  league::set_configured(configuration, "listen", listen);
  const std::string password = arguments.text("--password").value_or(league::first_password());
  const league::Account organiser =
      league::prepare_account({.name = name, .password = password, .role = league::Account::Role::organiser});

  DataDirectory data(path, DataDirectory::For::writing);
  store::Transaction transaction(data.database());
  league::insert_account(data.database(), organiser, league::Creator::organiser);
  league::set_site_zone(data.database(), zone);
  const std::string code = league::join_code(data.database());
  replace_file(fs::absolute(file), league::configuration_text(configuration));
  transaction.commit();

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
      {"serve",
       "Run the daemon: take uploads, keep the ladder, start rounds on time",
       "liga serve --listen 0.0.0.0:8080",
       {listen, public_url, jobs_option(), config_option(), data_option(), sandbox_option()},
       serve},
  };
}

}  // namespace liga::cli
