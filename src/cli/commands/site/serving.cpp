#include "commands/site/serving.hpp"

#include <mutex>

#include "commands/site/worker_commands.hpp"
#include "liga/core/log.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/web/site.hpp"

namespace liga::cli {

std::string site_url(const Settings& configuration, Address address) {
  if (!configuration.word("public_url").empty()) return configuration.word("public_url");
  if (address.host == "0.0.0.0" || address.host == "::") address.host = host_name();
  return "http://" + address.text() + "/";
}

void run_daemon(DataDirectory& data, const Settings& configuration, const LocalMachine& machine,
                const std::function<void(const Address&)>& ready) {
  const daemon::PlayerMaker make_player = fixture_player_maker(configuration, data.path(), machine);
  std::mutex mutex;
  league::Activity activity;
  const web::Site site({known_games(), data.path(), configuration,
                        [&] {
                          const std::lock_guard lock(mutex);
                          return activity;
                        },
                        machine.protection});
  ready(site.address());
  if (machine.protection == sandbox::Protection::off)
    log::warning("the sandbox is off: anyone who can upload can run anything as this user");

  daemon::run_until_stopped(data, make_player, machine.resources(), [&](const league::Activity& now) {
    const std::lock_guard lock(mutex);
    activity = now;
  });
}

}  // namespace liga::cli
