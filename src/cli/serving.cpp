#include "serving.hpp"

#include <unistd.h>

#include <mutex>
#include <thread>

#include "liga/core/log.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/status/queue_status.hpp"
#include "liga/web/site.hpp"
#include "workers.hpp"

namespace liga::cli {

Settings with_flags(const Arguments& arguments, Settings configuration) {
  for (const auto& [flag, key] :
       {std::pair("--listen", "listen"), {"--public-url", "public_url"}, {"--nats", "nats"}}) {
    if (const auto value = arguments.text(flag)) daemon::set_configured(configuration, key, *value);
  }
  for (const auto& [flag, key] :
       {std::pair("--nats-credentials", "nats_credentials"), {"--nats-ca", "nats_ca"}, {"--nats-cert", "nats_cert"}}) {
    if (const auto value = arguments.text(flag); value && !value->empty())
      daemon::set_configured(configuration, key, fs::absolute(*value).native());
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

void run_daemon(league::DataDirectory& data, const Settings& configuration, const LocalMachine& wanted,
                const std::function<void(const Address&)>& ready) {
  const daemon::PlayerMaker make_player = player_for(configuration, data.path(), wanted);
  std::mutex mutex;
  league::Activity activity;
  const web::Site site({known_games(), data.path(), configuration,
                        [&] {
                          const std::lock_guard lock(mutex);
                          return activity;
                        },
                        wanted.protection});
  ready(site.address());
  if (wanted.protection == sandbox::Protection::off)
    log::warning("the sandbox is off: anyone who can upload can run anything as this user");

  daemon::run_until_stopped(data, make_player, wanted.resources(), [&](const league::Activity& now) {
    const std::lock_guard lock(mutex);
    activity = now;
  });
}

}  // namespace liga::cli
