// The site's scripts, styles and pictures, and the games' starter bots.
#include "pages/pages.hpp"
#include "requests/downloads.hpp"
#include "requests/links.hpp"

namespace liga {
// The build defines this, from the CodeMirror that is installed.
std::span<const Resource> codemirror_files();
}  // namespace liga

namespace liga::web {
namespace {

const std::string& assets_path() {
  static const std::string path = [] {
    std::string everything;
    for (const auto& [name, content] : assets()) everything += name + content;
    return "assets/" + Digest::of(everything).hex().substr(0, 12);
  }();
  return path;
}

Response asset(const Call& call) {
  const auto found = assets().find(call.parameters.at("file"));
  if (found == assets().end()) throw HttpError(404, {"page.missing"});
  const std::string& name = found->first;
  Response response{.type = name.ends_with(".css")  ? "text/css"
                            : name.ends_with(".js") ? "text/javascript"
                                                    : "image/svg+xml",
                    .body = found->second};
  if (assets_path().ends_with('/' + call.parameters.at("version")))
    response.headers.emplace("Cache-Control", "public, max-age=31536000, immutable");
  return response;
}

Response starter(const Call& call) {
  for (const games::Starter& file : games::starters(call.game(call.league().game), call.locale)) {
    if (fs::path(file.path).filename() == call.parameters.at("file"))
      return as_attachment({.type = "text/plain", .body = std::string(file.content)}, call.parameters.at("file"));
  }
  throw HttpError(404, {"page.missing"});
}

}  // namespace

// All style sheets are joined into site.css. A game's assets are in its
// folder web/, and its pictures are served with the game's name in front of their own.
const std::map<std::string, std::string>& assets() {
  static const std::map<std::string, std::string> all = [] {
    std::map<std::string, std::string> files;
    for (const Resource& file : codemirror_files())
      files[file.path.ends_with(".css") ? "site.css" : "codemirror.js"] += file.content;
    std::string games_styles;
    for (const Resource& file : resources()) {
      const fs::path path = file.path;
      const bool is_style = path.extension() == ".css";
      if (path.parent_path() == "src/web/assets") files[is_style ? "site.css" : path.filename()] += file.content;
      if (!file.path.starts_with("src/games/") || path.parent_path().filename() != "web") continue;
      if (is_style) games_styles += file.content;
      if (path.extension() == ".svg")
        files[path.parent_path().parent_path().filename().string() + '-' + path.filename().string()] = file.content;
    }
    files["site.css"] += games_styles;
    return files;
  }();
  return all;
}

std::string assets_link(const Request& request) { return path_to_root(request) + assets_path(); }

std::vector<Page> asset_pages() {
  using enum league::Right;
  return {{"/assets/{version}/{file}", look, asset}, {"/leagues/{league}/starters/{file}", look, starter}};
}

}  // namespace liga::web
