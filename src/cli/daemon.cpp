#include "daemon.hpp"

#include <unistd.h>

#include <mutex>
#include <thread>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/queue_status.hpp"
#include "liga/web/site.hpp"
#include "workers.hpp"

namespace liga::cli {
namespace {

using league::Address;
using league::DataDirectory;
using league::Lock;

constexpr std::chrono::milliseconds kRest{40};
constexpr std::chrono::milliseconds kPublishEvery{500};

// Until a signal comes. A failure that the worker cannot wait out is logged, and it starts afresh from the database.
void work(DataDirectory& data, const Machine& wanted, const PlayerMaker& make_player,
          const std::function<void(const league::Activity&)>& show) {
  std::optional<Lock> lock;
  for (bool said = false; interruption() == 0 && !(lock = Lock::try_to_take(data, Lock::Of::work));
       std::this_thread::sleep_for(kRest)) {
    if (!std::exchange(said, true)) log::info("waiting for another command to finish its work");
  }
  while (interruption() == 0) {
    try {
      const std::unique_ptr<FixturePlayer> player = make_player();
      league::Worker worker(data, {*player, wanted.programs, wanted.protection}, {});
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

}  // namespace

Settings with_flags(const Arguments& arguments, Settings configuration) {
  for (const auto& [flag, key] :
       {std::pair("--listen", "listen"), {"--public-url", "public_url"}, {"--nats", "nats"}}) {
    if (const auto value = arguments.text(flag)) league::set_configured(configuration, key, *value);
  }
  for (const auto& [flag, key] :
       {std::pair("--nats-credentials", "nats_credentials"), {"--nats-ca", "nats_ca"}, {"--nats-cert", "nats_cert"}}) {
    if (const auto value = arguments.text(flag); value && !value->empty())
      league::set_configured(configuration, key, fs::absolute(*value).native());
  }
  return configuration;
}

std::string host_name() {
  std::array<char, 256> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 && name[0] != '\0' ? name.data() : "localhost";
}

std::string url_of(const Settings& configuration, Address address) {
  if (!configuration.word("public_url").empty()) return configuration.word("public_url");
  if (address.host == "0.0.0.0" || address.host == "::") address.host = host_name();
  return "http://" + address.text() + "/";
}

void run_daemon(DataDirectory& data, const Settings& configuration, const Machine& wanted,
                const std::function<void(const Address&)>& ready) {
  const PlayerMaker make_player = player_for(configuration, data.path(), wanted);
  std::mutex mutex;
  league::Activity activity;
  const web::Site site({data.path(), configuration,
                        [&] {
                          const std::lock_guard lock(mutex);
                          return activity;
                        },
                        wanted.protection});
  ready(site.address());
  if (wanted.protection == sandbox::Protection::off)
    log::warning("the sandbox is off: anyone who can upload can run anything as this user");

  std::chrono::steady_clock::time_point published;
  work(data, wanted, make_player, [&](const league::Activity& now) {
    if (std::chrono::steady_clock::now() - published >= kPublishEvery) {
      published = std::chrono::steady_clock::now();
      league::publish(data, now);
    }
    const std::lock_guard lock(mutex);
    activity = now;
  });
}

}  // namespace liga::cli
