// The organiser's page for the whole site: its leagues, announcement, join code, pause and backup.
#include <fcntl.h>

#include <algorithm>

#include "liga/league/leagues/notice.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "liga/league/storage/backup.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "requests/access.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Response overview(const Call& call) {
  const league::Notice notice = league::notice(call.database);
  const SignUpPolicy policy = sign_up_policy(call);
  Json data = {{"title", say(call, "nav.organiser")},
               {"paused", league::is_paused(call.database)},
               {"trouble", call.options.activity().trouble},
               {"live", true},
               {"announcement", notice.announcement},
               {"contact", notice.contact},
               {"join_code", league::join_code(call.database)},
               {"address", url_for_others(call).value_or(site_url(call)) + "sign-up"},
               {"is_open", policy == SignUpPolicy::open},
               {"is_closed", policy == SignUpPolicy::closed},
               {"at_overview", true}};
  const std::vector<league::Trouble> troubles = league::troubles(call.database);
  for (const League& each : visible_leagues(call)) {
    const auto aside = std::ssize(league::fixtures_set_aside(call.database, each.id));
    data["leagues"].emplace_back(league_row(call, each))["aside"] =
        aside == 0 ? "" : say_count(call, "manage.aside_count", aside);
    data["leagues"].back()["judge_failed"] = std::ranges::any_of(
        troubles, [&](const league::Trouble& trouble) { return trouble.league == each.id && trouble.is_of_judge; });
  }
  for (const games::Game* game : league::all_games(call.database))
    data["games"].push_back({{"value", game->name}, {"label", game->word("title").text(call.locale)}});
  return render_page(call, "organiser", std::move(data));
}

Response announce(const Call& call) {
  const league::Notice present = league::notice(call.database);
  league::set_notice(call.database, {call.form.changed("announcement").value_or(present.announcement),
                                     call.form.changed("contact").value_or(present.contact)});
  return redirect_back(call, "saved");
}

template <bool kPaused>
Response pause(const Call& call) {
  league::set_paused(call.database, kPaused);
  return redirect_back(call, kPaused ? "paused" : "resumed");
}

Response renew_code(const Call& call) {
  league::renew_join_code(call.database);
  return redirect_back(call, "code");
}

Response create_league(const Call& call) {
  const games::Game& game = league::ready_to_play(
      call.options.games, league::game_named(call.database, call.form.text("game")), call.options.protection);
  const League made = league::create_league(call.database, call.form.text("name"), game, {});
  return redirect(call, path_of(made) + "/settings", "league");
}

// The backup is unlinked before it is sent, so nothing is left on disk if the download breaks off.
Response backup(const Call& call) {
  league::DataDirectory data(call.options.data, call.options.games, league::DataDirectory::For::reading);
  const TemporaryFolder folder(call.options.data);
  league::back_up(data, folder.path() / "backup");
  const auto file = std::make_shared<Descriptor>(open_file(folder.path() / "backup", O_RDONLY));
  const std::string day = call.calendar(league::all_leagues(call.database).front().settings).day_of(time_now());
  return as_attachment({.type = "application/octet-stream", .file = file}, "liga-" + day + ".backup");
}

Response organise(const Call& call) {
  return run_action(call, {{"announce", announce},
                           {"pause", pause<true>},
                           {"resume", pause<false>},
                           {"code", renew_code},
                           {"create", create_league},
                           {"backup", backup}});
}

}  // namespace

std::vector<Page> organiser_pages() { return {{"/organiser", league::Right::manage_site, overview, organise}}; }

}  // namespace liga::web
