#include "pages/common/page.hpp"

#include <algorithm>

#include "http/url.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/members.hpp"
#include "liga/league/leagues/notice.hpp"
#include "pages/common/editions.hpp"
#include "pages/common/forms.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "requests/cookies.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

Json links_for(const Call& call, const League* league) {
  Json links = Json::array();
  const std::string own = current_path(call.request);
  const auto add = [&](const char* code, const std::string& path) {
    links.push_back({{"label", say(call, code)}, {"path", path}, {"here", own.substr(0, own.find('?')) == path}});
  };
  if (league != nullptr) {
    add("nav.table", path_of(*league) + "/table");
    add("nav.matches", path_of(*league) + "/matches");
    add("nav.rules", path_of(*league) + "/rules");
    const bool takes_part = call.may(league::Right::take_part, league->id);
    const bool may_enter =
        takes_part && (call.account->organises() || league::is_member(*league, call.account->school_class));
    if (!league->archived && (may_enter || !call.account)) add("nav.send", path_of(*league) + "/send");
    if (takes_part) add("nav.programs", path_of(*league) + "/programs");
  }
  if (call.configured("play") != "nobody") add("nav.play", "play");
  add("nav.queue", "queue");
  if (league::may(call.account, league::Right::read_work))
    add(call.account->organises() ? "nav.organiser" : "nav.assistant", staff_path(call, *call.account, league));
  return links;
}

Json frame_for(const Call& call, const League* league) {
  const std::string done = "done." + call.query("done").value_or("");
  const Locale other = call.locale == Locale::en ? Locale::pl : Locale::en;
  const std::string contact = league::notice(call.database).contact;
  return {{"lang", name_of(call.locale)},
          {"other",
           {{"lang", name_of(other)},
            {"name", Message{"locale"}.text(other)},
            {"path", current_path(call.request, {{"lang", std::string(name_of(other))}})}}},
          {"links", links_for(call, league)},
          {"here", percent_encode(call.query("next").value_or(current_path(call.request)))},
          {"sign_up", call.configured("sign_up") != "closed"},
          {"problem", call.is_question ? "" : sentence_html(call.form_error)},
          {"reader", call.reader()},
          {"league_id", league != nullptr ? Json(number_of(league->id)) : Json()},
          {"session_edition", page_edition(call, false)},
          {"answered", call.form.has("once") ? call.form.text("once") : std::string(call.request.cookie(kActedCookie))},
          {"done", call.request.method != "POST" && sentences_of(call.locale).contains(done) ? say(call, done) : ""},
          {"contact", contact},
          {"contact_link", replace_all(percent_encode(contact), "%40", "@")}};
}

Json common_to(const Call& call, const League* league) {
  const std::string root = path_to_root(call.request);
  Json may;
  for (const league::Grant& grant : league::kGrants)
    may[grant.name] =
        league::may(call.account, grant.right, league != nullptr ? std::optional(league->id) : std::nullopt);
  return {{"root", root},
          {"assets", assets_link(call.request)},
          {"home", league != nullptr ? root + path_of(*league) : ""},
          {"league", league != nullptr ? league->name : ""},
          {"me", call.account ? call.account->name : ""},
          {"may", std::move(may)}};
}

}  // namespace

std::vector<League> visible_leagues(const Call& call) {
  std::vector<League> all = league::all_leagues(call.database);
  std::erase_if(all, [&](const League& league) { return !league::may_see(league, call.account); });
  if (all.size() > 1) {
    std::ranges::stable_partition(
        all, [&](const League& league) { return !league::entrants_in(call.database, league.id).empty(); });
    std::ranges::stable_partition(all, [&](const League& league) {
      return !call.account || call.may(league::Right::read_work, league.id) ||
             (!call.account->is_staff() && league::is_member(league, call.account->school_class));
    });
    std::ranges::stable_partition(all, [](const League& league) { return !league.archived; });
  }
  return all;
}

std::optional<League> default_league(const Call& call) {
  std::vector<League> all = visible_leagues(call);
  // An open page stays with its league, whichever one its reader has since visited in another tab.
  const std::string_view id = is_poll(call) ? call.request.header("liga-league") : call.request.cookie(kLeagueCookie);
  const auto last = std::ranges::find(all, LeagueId{parse_integer(id).value_or(0)}, &League::id);
  if (all.empty()) return std::nullopt;
  return std::move(last == all.end() ? all.front() : *last);
}

Response render_page(const Call& call, std::string_view name, Json data, const League* league) {
  const std::optional<League> usual = league == nullptr ? default_league(call) : std::nullopt;
  const League* shown = usual ? &*usual : league;
  const Json common = common_to(call, shown);
  Json frame = frame_for(call, shown);
  frame.update(common);
  data["archived"] = league != nullptr && league->archived;
  for (const char* key : {"archived", "title", "live", "bare", "refresh", "failed"})
    frame[key] = data.value(key, Json());
  data.update(common);
  frame["edition"] = page_edition(call, frame.at("live") == true);
  frame["content"] = render(name, data, call.locale);

  Response response{.type = "text/html", .body = complete_forms(call, render("frame", frame, call.locale))};
  response.headers.emplace("Content-Language", name_of(call.locale));
  if (call.query("lang")) set_cookie(call, response, kLocaleCookie, name_of(call.locale));
  if (!call.account && call.request.cookie(kVisitorCookie) != call.secret)
    set_cookie(call, response, kVisitorCookie, call.secret);
  if (const std::string id = league != nullptr ? std::to_string(number_of(league->id)) : "";
      !id.empty() && !is_poll(call) && call.request.cookie(kLeagueCookie) != id)
    set_cookie(call, response, kLeagueCookie, id);
  return response;
}

std::string render_game_part(const Call& call, const games::Game& game, const std::string& part, Json data) {
  data["assets"] = assets_link(call.request);
  return render(game.template_folder() + '/' + part, data, call.locale);
}

Response error_page(const Call& call, int status, const std::string& reason) {
  if (status == 401) {
    return redirect(call, "sign-in?next=" + percent_encode(current_path(call.request)),
                    call.request.method == "POST" ? "session_ended" : "");
  }
  const std::string kind = status >= 500                    ? "host"
                           : status == 404 || status == 410 ? "missing"
                           : status == 403                  ? "forbidden"
                                                            : "refused";
  Response response = render_page(call, "failure",
                                  {{"title", say(call, "failure." + kind)},
                                   {"failed", true},
                                   {"status", status},
                                   {"reason", sentence_html(reason)},
                                   {"advice", say(call, "failure." + kind + ".advice")}});
  response.status = status;
  return response;
}

Response redirect(const Call& call, std::string_view path, std::string_view done) {
  std::string location = path_to_root(call.request) + percent_encode_link(path);
  if (!done.empty()) location.append(contains(path, "?") ? "&done=" : "?done=").append(done);
  return {.status = 303, .type = "text/plain", .headers = {{"Location", location}}};
}

Response redirect_back(const Call& call, std::string_view done) {
  return redirect(call, current_path(call.request), done);
}

Response run_action(const Call& call, const std::map<std::string_view, Handler>& actions) {
  const auto action = actions.find(call.form.text("action"));
  if (action == actions.end()) throw UsageError(Message{"form.malformed"});
  return action->second(call);
}

std::string staff_path(const Call& call, const Account& account, const League* shown) {
  if (league::may(account, league::Right::manage_site)) return "organiser";
  if (account.assisted.empty()) return "";
  const bool assists_shown = shown != nullptr && league::may(account, league::Right::read_work, shown->id);
  return path_of(assists_shown ? *shown : league::league_by_id(call.database, account.assisted.front())) + "/class";
}

std::string path_of(const League& league) { return "leagues/" + percent_encode(league.name); }

}  // namespace liga::web
