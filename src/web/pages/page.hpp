#pragma once

#include <nlohmann/json.hpp>

#include "route.hpp"

// What every page is made with. Paths here are from the site's root, with no slash in front.
namespace liga::web {

// A page's forms are posted to the page itself. If `act` refuses, the page is shown again with the reason.
struct Page {
  std::string path;
  Route::Access access = Route::Access::anyone;
  Response (*show)(const Call&) = nullptr;
  Response (*act)(const Call&) = nullptr;
  Route::Lane lane = Route::Lane::writing;  // of `act`, as is the next
  std::uint64_t largest_body = 64 * kKiB;
};

std::vector<Page> front_pages();
std::vector<Page> table_pages();
std::vector<Page> entrant_pages();
std::vector<Page> match_pages();
std::vector<Page> account_pages();
std::vector<Page> program_pages();
std::vector<Page> insight_pages();
std::vector<Page> play_pages();
std::vector<Page> organiser_pages();
std::vector<Page> class_pages();
std::vector<Page> import_pages();
std::vector<Page> person_pages();
std::vector<Page> league_pages();
std::vector<Page> round_pages();
std::vector<Page> asset_pages();

// Fills the template inside the site's frame, whose links are those of `league` or else of the last one visited.
// `data` has a "title", and "live" if it follows the events, and "refresh" if a browser with no script should load it
// again. It gains "root", "home", "form_key", "me" and "typed".
Response show(const Call& call, std::string_view name, Json data, const League* league = nullptr);
// The page for a request that failed.
Response show_failure(const Call& call, int status, const std::string& reason);
// `done` is the end of a code done.*, for the next page to say.
Response go_to(const Call& call, std::string_view path, std::string_view done = {});
Response go_back(const Call& call, std::string_view done);

// Runs the one of `actions` that the form's "action" names.
Response perform(const Call& call, const std::map<std::string_view, Response (*)(const Call&)>& actions);

// Those that the reader may see, first the ones that have entrants, and last the ones that are archived.
std::vector<League> visible_leagues(const Call& call);
// The one that a page about no league leads back to.
std::optional<League> usual_league(const Call& call);

std::string path_of(const League& league);
// Where the site's scripts, styles and pictures are. It changes when any of them does.
const std::string& assets_path();

}  // namespace liga::web
