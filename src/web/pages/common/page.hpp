#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pages/pages.hpp"
#include "requests/call.hpp"

// Makes the responses of pages. Every path here starts from the site's root, with no slash in front.
namespace liga::web {

// Fills the template `name` and puts it in the site's frame, whose menu is for `league` or else for default_league().
//
// The frame reads these keys of `data`: "title"; "live", if the page follows the leagues' changes; "refresh", if a
// browser without scripts should reload it; and "bare", if it has no menu. The template also gets "root", "assets",
// "home", "league", "me", and in "may" each of the reader's rights. forms.hpp says what its forms get.
Response render_page(const Call& call, std::string_view name, Json data, const League* league = nullptr);
// Fills one of a game's own templates, such as "emblem". The template also gets "assets".
std::string render_game_part(const Call& call, const games::Game& game, const std::string& part, Json data);
// Returns the page that explains a failed request, or for a 401 a redirection to the sign-in page.
Response error_page(const Call& call, int status, const std::string& reason);
// Redirects the browser to `path`. Unless `done` is empty, that page shows the message whose code is "done." + done.
Response redirect(const Call& call, std::string_view path, std::string_view done = {});
// Redirects the browser to the page whose form it posted.
Response redirect_back(const Call& call, std::string_view done = {});

// Runs the handler that the form's field "action" names. Throws UsageError if there is none.
Response run_action(const Call& call, const std::map<std::string_view, Handler>& actions);

// Returns the leagues that the reader may see. The reader's own come first, then those with entrants, and archived ones
// last.
std::vector<League> visible_leagues(const Call& call);
// Returns the league that the reader visited last, or else the first visible one, or nothing if none is visible.
std::optional<League> default_league(const Call& call);
// Returns the page at which an account starts its work as staff, or "" for the front page if it has no such work.
std::string staff_path(const Call& call, const Account& account, const League* shown);
std::string path_of(const League& league);

}  // namespace liga::web
