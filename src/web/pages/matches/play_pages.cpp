// The pages on which a person plays against bots.

#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/leagues/settings.hpp"
#include "liga/league/live/live_games.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/matches/game_owner.hpp"
#include "pages/matches/viewer.hpp"

namespace liga::web {
namespace {

void expect_may_play(const Call& call) {
  const std::string& who = call.configured("play");
  if (who == "nobody") throw HttpError(403, {"play.off"});
  if (!call.account && (who == "accounts" || visible_leagues(call).empty())) throw HttpError(401, {"play.off"});
}

const games::Game& game_asked_for(const Call& call) {
  if (const auto name = call.query("game")) return league::game_seen_by(call.database, call.account, *name);
  const auto league = default_league(call);
  return league && !league->archived ? call.game(league->game) : call.options.games.default_game();
}

std::optional<league::LiveGameView> own_game(const Call& call) {
  return call.live_games.view_for(game_owner(call), call.locale);
}

std::string query_of(const std::string& game, const std::string& id) { return "?game=" + game + "&id=" + id; }

// Returns the query that leads back to a game in play, or nothing if there is none.
std::string resume_query(const std::optional<league::LiveGameView>& sight) {
  return sight && !sight->is_over ? query_of(sight->request.game, sight->id) : "";
}

Response lobby(const Call& call) {
  expect_may_play(call);
  const games::Game& game = game_asked_for(call);
  const auto last = own_game(call);
  const bool was_this_game = last && last->request.game == game.name;
  const std::string opponent =
      was_this_game ? last->request.opponent : std::string(games::kHousePrefix) + game.human_modes.front().opponent;
  const bool is_alone = game.judged && game.judged->manifest.is_solo();
  Json data = {{"title", say(call, "nav.play")},
               {"pitch", game.word("title").text(call.locale)},
               {"resume", resume_query(last)},
               {"own_name", last           ? last->request.name
                            : call.account ? call.account->name
                                           : ""},
               {"game", game.name},
               {"by_turns", game.judged != nullptr},
               {"is_alone", is_alone},
               {"house", house_bot_rows(call, game, opponent)}};
  for (const games::Game* each : league::games_seen_by(call.database, call.account))
    data["games"].push_back({{"label", each->word("title").text(call.locale)},
                             {"path", "play?game=" + each->name},
                             {"here", each->name == game.name}});
  for (const games::HumanMode& human_mode : game.human_modes) {
    data["sittings"].push_back(
        {{"name", human_mode.name},
         {"label", game.word("sitting." + human_mode.name).text(call.locale)},
         {"chosen", human_mode.name == (was_this_game ? last->request.human_mode : game.human_modes.front().name)}});
  }
  for (const std::string& name : league::playable_entrants(call.database, call.account, game))
    data["entrants"].push_back({{"name", name}, {"chosen", name == opponent}});
  data["can_start"] = is_alone || !game.house_bots.empty() || data.contains("entrants");
  return render_page(call, "lobby", std::move(data));
}

Response start(const Call& call, const league::LiveGameRequest& request) {
  expect_may_play(call);
  const std::string id = call.live_games.start(call.database, call.account, game_owner(call), request);
  return redirect(call, "play/table" + query_of(request.game, id));
}

Response start_game(const Call& call) {
  const std::int64_t deals = call.form.filled("deals") ? call.number_in_form("deals") : 0;
  return start(call, {call.form.text("game"), call.form.text("sitting"), call.form.text("name"),
                      call.form.text("opponent"), deals, std::chrono::milliseconds(call.number_in_form("pace"))});
}

// Shows a table whose game is no longer there, and says why.
Response empty_table(const Call& call, const std::string& id, const std::optional<league::LiveGameView>& present) {
  const games::Game& game = game_asked_for(call);
  return render_page(call, "play",
                     {{"title", game.word("title").text(call.locale)},
                      {"game", game.name},
                      {"state", "gone"},
                      {"gone", call.live_games.why_ended(game_owner(call), id).text(call.locale)},
                      {"resume", resume_query(present)}});
}

// A table's address names its game, so an older tab never shows or plays a newer game.
Response table(const Call& call) {
  const auto sight = own_game(call);
  const auto id = call.query("id");
  if (id && (!sight || sight->id != *id)) return empty_table(call, *id, sight);
  if (!sight) return redirect(call, "play");
  const games::Game& game = *sight->game;
  if (!id && call.request.method != "POST") return redirect(call, "play/table" + query_of(game.name, sight->id));
  const bool is_waiting = !sight->awaits && !sight->is_over;
  Json data = {{"title", game.word("title").text(call.locale)},
               {"game", game.name},
               {"by_turns", game.judged != nullptr},
               {"viewer", viewer_path(game)},
               {"game_id", sight->id},
               {"turn", sight->turn},
               {"state", is_waiting      ? "waiting"
                         : sight->awaits ? "asking"
                                         : "over"},
               {"awaits", sight->awaits},
               {"refresh", is_waiting},
               {"is_over", sight->is_over},
               {"verdict", sight->verdict},
               {"measure", sight->scores.empty() ? "" : say(call, "measure." + sight->measure)},
               {"scores", sight->scores},
               {"faults", sight->faults},
               {"scene", ""}};
  if (sight->view && !sight->view->contains("unasked")) {
    Json view = *sight->view;
    view.update({{"game_id", sight->id}, {"turn", sight->turn}, {"awaits", sight->awaits}});
    data.update(
        {{"scene", render_game_part(call, game, "play", view)}, {"deal", view["deal"]}, {"deals", view["deals"]}});
  }
  return render_page(call, "play", std::move(data));
}

// Shows the rules with the settings of the reader's game, or else with the usual ones.
Response rules_of_play(const Call& call) {
  const auto sight = own_game(call);
  const bool is_of_table = sight && sight->id == call.query("id");
  const games::Game& game = is_of_table ? *sight->game : game_asked_for(call);
  const Settings settings = is_of_table ? sight->settings : Settings::of(league::play_definitions(game));
  Json explained = game.rules_page(Settings::of(game.settings, settings), call.locale);
  explained["settings"] = json_of(settings);
  return render_page(call, "play_rules",
                     {{"title", say(call, "rules.title", {{"game", game.word("title")}})},
                      {"game", game.name},
                      {"resume", resume_query(sight)},
                      {"rules", render_game_part(call, game, "rules", std::move(explained))}});
}

// A judge is sent a reply as it was typed, and the other games are sent the words of their controls.
std::string line_in_form(const Call& call) {
  if (call.form.has("reply")) {
    const std::string reply = replace_all(call.form.text("reply"), "\r\n", "\n");
    return reply.substr(0, reply.find_last_not_of('\n') + 1);
  }
  std::vector<std::string> words;
  for (const char* field : {"move", "first", "second"}) {
    if (const auto word = call.form.filled(field)) words.push_back(*word);
  }
  return join(words, " ");
}

Response move(const Call& call) {
  call.live_games.play(game_owner(call), call.form.text("game_id"), call.number_in_form("turn"), line_in_form(call));
  return redirect_back(call);
}

// The button of an older tab must not end the game that has been started since. That tab is told what has happened.
Response again(const Call& call) {
  const auto last = own_game(call);
  return last && last->id == call.form.text("game_id") ? start(call, last->request) : redirect_back(call);
}

Response act(const Call& call) { return run_action(call, {{"move", move}, {"again", again}}); }

}  // namespace

std::vector<Page> play_pages() {
  using enum league::Right;
  // These forms write nothing to the database, so they run on the threads for reading.
  return {{"/play", look, lobby, start_game, Route::Workload::reading},
          {"/play/table", look, table, act, Route::Workload::reading},
          {"/play/rules", look, rules_of_play}};
}

}  // namespace liga::web
