// The pages on which a person plays against bots.

#include "liga/core/text.hpp"
#include "liga/league/live/live_games.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "requests/access.hpp"

namespace liga::web {
namespace {

void expect_may_play(const Call& call) {
  const std::string& who = call.configured("play");
  if (who == "nobody") throw HttpError(403, {"play.off"});
  if (!call.account && (who == "accounts" || visible_leagues(call).empty())) throw HttpError(401, {"play.off"});
}

const games::Game& game_asked_for(const Call& call) {
  const auto league = default_league(call);
  return call.game(call.query("game").value_or(league ? league->game : call.options.games.default_game().name));
}

Response lobby(const Call& call) {
  expect_may_play(call);
  const games::Game& game = game_asked_for(call);
  const auto last = call.live_games.view_for(call.secret, call.locale);
  const bool was_this_game = last && last->request.game == game.name;
  const std::string opponent =
      was_this_game ? last->request.opponent : game.house_bot(game.human_modes.front().opponent).full_name();
  Json data = {{"title", say(call, "nav.play")},
               {"pitch", say(call, game.name + ".title")},
               {"may_resume", last && !last->is_over},
               {"typed",
                {{"name", last           ? last->request.name
                          : call.account ? call.account->name
                                         : ""}}},
               {"game", game.name},
               {"house", house_bot_rows(call, game, opponent)}};
  for (const games::Game& each : call.options.games.all())
    data["games"].push_back(
        {{"label", say(call, each.name + ".title")}, {"path", "play?game=" + each.name}, {"here", &each == &game}});
  for (const games::HumanMode& human_mode : game.human_modes) {
    data["sittings"].push_back(
        {{"name", human_mode.name},
         {"label", say(call, game.name + ".sitting." + human_mode.name)},
         {"chosen", human_mode.name == (was_this_game ? last->request.human_mode : game.human_modes.front().name)}});
  }
  for (const std::string& name : league::playable_entrants(call.database, call.account, game))
    data["entrants"].push_back({{"name", name}, {"chosen", name == opponent}});
  return render_page(call, "lobby", std::move(data));
}

Response start_game(const Call& call) {
  expect_may_play(call);
  const std::int64_t deals = call.form.filled("deals") ? call.number_in_form("deals") : 0;
  call.live_games.start(call.database, call.account, call.secret,
                        {call.form.text("game"), call.form.text("sitting"), call.form.text("name"),
                         call.form.text("opponent"), deals, std::chrono::milliseconds(call.number_in_form("pace"))});
  return redirect(call, "play/table");
}

Response table(const Call& call) {
  const auto sight = call.live_games.view_for(call.secret, call.locale);
  if (!sight) return redirect(call, "play");
  const std::string& game = sight->request.game;
  const bool is_waiting = !sight->awaits && !sight->is_over;
  Json data = {{"title", say(call, game + ".title")},
               {"game", game},
               {"turn", sight->turn},
               {"awaits", sight->awaits},
               {"refresh", is_waiting},
               {"is_over", sight->is_over},
               {"scene", ""}};
  if (sight->is_over)
    data.update(
        {{"verdict", sight->ending.front()}, {"scores", std::vector(sight->ending.begin() + 1, sight->ending.end())}});
  if (sight->view && !sight->view->contains("unasked")) {
    Json view = *sight->view;
    view.update({{"turn", sight->turn}, {"awaits", sight->awaits}, {"form_key", form_key(call.secret)}});
    data.update(
        {{"scene", render_game_part(call, game, "play", view)}, {"deal", view["deal"]}, {"deals", view["deals"]}});
  }
  return render_page(call, "play", std::move(data));
}

Response move(const Call& call) {
  std::vector<std::string> words;
  for (const char* field : {"move", "first", "second"}) {
    if (const auto word = call.form.filled(field)) words.push_back(*word);
  }
  call.live_games.play(call.secret, call.number_in_form("turn"), join(words, " "));
  return redirect_back(call);
}

Response again(const Call& call) {
  expect_may_play(call);
  if (const auto last = call.live_games.view_for(call.secret, call.locale))
    call.live_games.start(call.database, call.account, call.secret, last->request);
  return redirect_back(call);
}

Response act(const Call& call) { return run_action(call, {{"move", move}, {"again", again}}); }

}  // namespace

std::vector<Page> play_pages() {
  using enum Route::Access;
  // These forms write nothing to the database, so they run on the threads for reading.
  return {{"/play", anyone, lobby, start_game, Route::Workload::reading},
          {"/play/table", anyone, table, act, Route::Workload::reading}};
}

}  // namespace liga::web
