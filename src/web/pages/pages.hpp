#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "requests/route.hpp"

// The site's pages. Each group is defined in the source file of its name, in a folder below this one.
namespace liga::web {

// One path of the site. A page's forms are posted to the page itself. If `act` throws, `show` is called with the reason
// in Call::form_error.
struct Page {
  std::string path;
  league::Right right = league::Right::look;
  Handler show = nullptr;  // answers GET
  Handler act = nullptr;   // answers POST, and is null if the page has no form
  Route::Workload act_workload = Route::Workload::writing;
  std::uint64_t largest_body = 64 * kKiB;
  Route::Workload show_workload = Route::Workload::reading;
  std::optional<league::Right> act_right{};  // if posting needs another right than reading

  [[nodiscard]] Page changed_by(league::Right needed) && {
    act_right = needed;
    return std::move(*this);
  }
};

// Returns a page that sends a file or takes long to make, and so runs on the threads for downloads.
inline Page download_page(std::string path, league::Right right, Handler send) {
  return {.path = std::move(path), .right = right, .show = send, .show_workload = Route::Workload::downloading};
}

std::vector<Page> front_pages();
std::vector<Page> table_pages();
std::vector<Page> bracket_pages();
std::vector<Page> entrant_pages();
std::vector<Page> match_pages();
std::vector<Page> viewer_pages();
std::vector<Page> account_pages();
std::vector<Page> editor_pages();
std::vector<Page> submission_pages();
std::vector<Page> program_pages();
std::vector<Page> insight_pages();
std::vector<Page> play_pages();
std::vector<Page> organiser_pages();
std::vector<Page> game_pages();
std::vector<Page> class_pages();
std::vector<Page> import_pages();
std::vector<Page> person_pages();
std::vector<Page> league_pages();
std::vector<Page> round_pages();
std::vector<Page> team_pages();
std::vector<Page> own_team_pages();
std::vector<Page> milestone_pages();
std::vector<Page> copied_work_pages();
std::vector<Page> batch_pages();
std::vector<Page> staff_pages();
std::vector<Page> published_pages();
std::vector<Page> asset_pages();

inline constexpr std::array kPageGroups = {
    front_pages,      table_pages,       bracket_pages, entrant_pages, match_pages,     account_pages, editor_pages,
    submission_pages, program_pages,     insight_pages, play_pages,    organiser_pages, class_pages,   import_pages,
    person_pages,     league_pages,      round_pages,   game_pages,    viewer_pages,    team_pages,    own_team_pages,
    milestone_pages,  copied_work_pages, batch_pages,   staff_pages,   published_pages, asset_pages};

// Returns a route for the GET of each page, and one for its POST if it has a form.
inline std::vector<Route> page_routes() {
  std::vector<Route> routes;
  for (const auto group : kPageGroups) {
    for (const Page& page : group()) {
      routes.push_back({"GET", page.path, page.show, page.show, page.right, page.show_workload});
      if (page.act == nullptr) continue;
      routes.push_back({"POST", page.path, page.act, page.show, page.act_right.value_or(page.right), page.act_workload,
                        page.largest_body});
    }
  }
  return routes;
}

// Returns the relative link from the requested page to the folder of the site's scripts, styles and pictures. The
// folder's name changes whenever one of them does, so that browsers may cache them for good.
std::string assets_link(const Request& request);
// Returns the files of that folder by their names.
const std::map<std::string, std::string>& assets();

}  // namespace liga::web
