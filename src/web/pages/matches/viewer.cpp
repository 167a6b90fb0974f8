// Serves the page that a game with a judge may bring to draw its frames.
#include "pages/matches/viewer.hpp"

#include "liga/core/decoding.hpp"
#include "liga/games/judged/definition.hpp"
#include "pages/pages.hpp"

namespace liga::web {
namespace {

// The sandbox gives the page an origin of its own, even when it is opened outside a frame. It can fetch nothing.
constexpr const char* kViewerPolicy =
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "font-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

// Without a doctype a page is always as tall as its frame, so it could not measure itself. A second one does no harm.
std::string with_doctype(std::string_view page) {
  if (page.starts_with(kByteOrderMark)) page.remove_prefix(kByteOrderMark.size());
  return "<!doctype html>" + std::string(page);
}

// Only those who have been shown a page of the game know its version, so no other check of access is needed.
Response viewer(const Call& call) {
  const std::string& name = call.parameters.at("game");
  for (const league::GameVersion& stored : league::versions_of_game(call.database, name)) {
    const auto& version = stored.id.version;
    if (!version || version->hex() != call.parameters.at("version")) continue;
    const games::judged::GameDefinition& game = *call.game(stored.id).judged;
    if (game.manifest.viewer.empty()) break;
    return {.type = "text/html",
            .body = with_doctype(game.text_of(game.manifest.viewer)),
            .headers = {{"Content-Security-Policy", kViewerPolicy}, {"Cache-Control", "private, max-age=86400"}}};
  }
  throw HttpError(404, {"page.missing"});
}

}  // namespace

std::string viewer_path(const games::Game& game) {
  if (!game.judged || game.judged->manifest.viewer.empty()) return "";
  return "games/" + game.name + '/' + game.judged->version.hex() + "/viewer";
}

std::vector<Page> viewer_pages() { return {{"/games/{game}/{version}/viewer", league::Right::look, viewer}}; }

}  // namespace liga::web
