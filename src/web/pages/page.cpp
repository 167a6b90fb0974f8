#include "page.hpp"

#include <algorithm>

#include "http/target.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/notice.hpp"
#include "templates.hpp"
#include "visit.hpp"
#include "words.hpp"

namespace liga::web {
namespace {

// So that a refusal keeps what was typed.
Json typed_in(const Call& call) {
  Json typed = Json::object();
  for (const auto& [name, field] : call.form.fields()) {
    if (!field.filename && !contains(name, "password")) typed[name] = field.value;
  }
  return typed;
}

Json links_for(const Call& call, const League* league) {
  Json links = Json::array();
  const std::string own = own_path(call.request);
  const auto add = [&](const char* code, const std::string& path) {
    links.push_back({{"label", say(call, code)}, {"path", path}, {"here", own.substr(0, own.find('?')) == path}});
  };
  if (league != nullptr) {
    add("nav.table", path_of(*league) + "/table");
    add("nav.matches", path_of(*league) + "/matches");
    add("nav.rules", path_of(*league) + "/rules");
    if (!league->archived) add("nav.send", path_of(*league) + "/send");
    if (call.account) add("nav.programs", path_of(*league) + "/programs");
  }
  if (call.options.configuration.word("play") != "nobody") add("nav.play", "play");
  add("nav.queue", "queue");
  if (call.account && call.account->organises()) add("nav.organiser", "organiser");
  return links;
}

Json frame_for(const Call& call, const League* league) {
  const std::string done = "done." + call.text("done").value_or("");
  const Locale other = call.locale == Locale::en ? Locale::pl : Locale::en;
  const std::string contact = league::notice(call.database).contact;
  return {{"lang", name_of(call.locale)},
          {"other",
           {{"lang", name_of(other)},
            {"name", Message{"locale"}.text(other)},
            {"path", own_path(call.request, {{"lang", std::string(name_of(other))}})}}},
          {"links", links_for(call, league)},
          {"here", escaped(call.text("next").value_or(own_path(call.request)))},
          {"sign_up", call.options.configuration.word("sign_up") != "closed"},
          {"problem", call.problem},
          {"done", call.request.method != "POST" && sentences_of(call.locale).contains(done) ? say(call, done) : ""},
          {"contact", contact},
          {"contact_link", replace_all(escaped(contact), "%40", "@")}};
}

Json common_to(const Call& call, const League* league) {
  const std::string root = root_of(call.request);
  return {{"root", root},
          {"assets", root + assets_path()},
          {"home", league != nullptr ? root + path_of(*league) : ""},
          {"league", league != nullptr ? league->name : ""},
          {"form_key", form_key(call.secret)},
          {"me", call.account ? call.account->name : ""},
          {"organises", call.account && call.account->organises()}};
}

}  // namespace

std::vector<League> visible_leagues(const Call& call) {
  std::vector<League> all = league::all_leagues(call.database);
  std::erase_if(all, [&](const League& league) { return !league::may_see(league, call.account); });
  if (all.size() > 1) {
    std::ranges::stable_partition(
        all, [&](const League& league) { return !league::entrants_in(call.database, league.id).empty(); });
    std::ranges::stable_partition(all, [](const League& league) { return !league.archived; });
  }
  return all;
}

std::optional<League> usual_league(const Call& call) {
  std::vector<League> all = visible_leagues(call);
  const auto last =
      std::ranges::find(all, LeagueId{parse_integer(cookie(call.request, kLeagueCookie)).value_or(0)}, &League::id);
  if (all.empty()) return std::nullopt;
  return std::move(last == all.end() ? all.front() : *last);
}

Response show(const Call& call, std::string_view name, Json data, const League* league) {
  const std::optional<League> usual = league == nullptr ? usual_league(call) : std::nullopt;
  const League* shown = usual ? &*usual : league;
  const Json common = common_to(call, shown);
  Json frame = frame_for(call, shown);
  frame.update(common);
  frame["archived"] = league != nullptr && league->archived;
  for (const char* key : {"title", "live", "bare", "refresh"}) frame[key] = data.value(key, Json());
  data.update(common);
  data["typed"].update(typed_in(call));
  frame["content"] = render(name, data, call.locale);

  Response response{.type = "text/html", .body = render("frame", frame, call.locale)};
  response.headers.emplace("Content-Language", name_of(call.locale));
  if (call.text("lang")) set_cookie(call, response, kLocaleCookie, name_of(call.locale));
  if (!call.account && cookie(call.request, kVisitorCookie) != call.secret)
    set_cookie(call, response, kVisitorCookie, call.secret);
  if (const std::string id = league != nullptr ? std::to_string(number_of(league->id)) : "";
      !id.empty() && cookie(call.request, kLeagueCookie) != id)
    set_cookie(call, response, kLeagueCookie, id);
  return response;
}

Response show_failure(const Call& call, int status, const std::string& reason) {
  if (status == 401) return go_to(call, "sign-in?next=" + escaped(own_path(call.request)));
  const std::string kind = status >= 500                    ? "host"
                           : status == 404 || status == 410 ? "missing"
                           : status == 403                  ? "forbidden"
                                                            : "refused";
  Response response = show(call, "failure",
                           {{"title", say(call, "failure." + kind)},
                            {"status", status},
                            {"reason", reason},
                            {"advice", say(call, "failure." + kind + ".advice")}});
  response.status = status;
  return response;
}

Response go_to(const Call& call, std::string_view path, std::string_view done) {
  std::string location = root_of(call.request) + escaped_link(path);
  if (!done.empty()) location.append(contains(path, "?") ? "&done=" : "?done=").append(done);
  return {.status = 303, .type = "text/plain", .headers = {{"Location", location}}};
}

Response go_back(const Call& call, std::string_view done) { return go_to(call, own_path(call.request), done); }

Response perform(const Call& call, const std::map<std::string_view, Response (*)(const Call&)>& actions) {
  const auto action = actions.find(call.form.text("action"));
  if (action == actions.end()) throw UsageError(Message{"form.malformed"});
  return action->second(call);
}

std::string path_of(const League& league) { return "leagues/" + escaped(league.name); }

std::vector<Route> page_routes() {
  std::vector<Route> routes;
  for (const auto group :
       {front_pages, table_pages, entrant_pages, match_pages, account_pages, program_pages, insight_pages, play_pages,
        organiser_pages, class_pages, import_pages, person_pages, league_pages, round_pages, asset_pages}) {
    for (const Page& page : group()) {
      routes.push_back(
          {.method = "GET", .path = page.path, .access = page.access, .handle = page.show, .page = page.show});
      if (page.act == nullptr) continue;
      routes.push_back({.method = "POST",
                        .path = page.path,
                        .access = page.access,
                        .lane = page.lane,
                        .handle = page.act,
                        .page = page.show,
                        .largest_body = page.largest_body});
    }
  }
  return routes;
}

}  // namespace liga::web
