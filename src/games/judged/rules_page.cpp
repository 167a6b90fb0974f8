#include <nlohmann/json.hpp>

#include <filesystem>
#include <map>

#include "judged/display.hpp"
#include "judged/markdown.hpp"
#include "liga/core/base64.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga::games::judged {
namespace {

constexpr std::uint64_t kMostPictureBytes = 4 * kMiB;

// Returns the rules as HTML. The game's own pictures are put inside it, so no route has to serve the game's files.
std::string rules_html(const Terms& terms, const std::filesystem::path& path) {
  std::string markdown = terms.definition->text_of(path);
  for (const auto& [name, value] : terms.settings.entries())
    markdown = replace_all(markdown, "{{" + name + "}}", to_string(value));
  const std::map<std::string, std::string> types = {
      {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".webp", "webp"}};
  std::uint64_t bytes = 0;
  return html_of_markdown(markdown, [&](const std::string& address) -> std::string {
    const std::filesystem::path wanted = (path.parent_path() / address).lexically_normal();
    const File* picture = terms.definition->file(wanted.native());
    const auto type = types.find(ascii_lower(wanted.extension().native()));
    if (picture == nullptr || type == types.end() || (bytes += picture->content.size()) > kMostPictureBytes) return "";
    return "data:image/" + type->second + ";base64," + to_base64(picture->content.read());
  });
}

}  // namespace

Json rules_page(const Terms& terms, Locale locale) {
  const TimeControl& clock = terms.clock;
  const bool is_per_move = clock.per == TimeControl::Per::move;
  const auto& rules = terms.manifest().rules;
  return {{"html", rules ? rules_html(terms, rules->in(locale)) : ""},
          {"bot_rules", terms.manifest().protocol->traits().bot_rules.text(locale)},
          {"per_move", is_per_move},
          {"ms", clock.time.count()},
          {"increment", clock.increment.count() > 0 ? Json(clock.increment.count()) : Json()},
          {"allowance", clock.allowance.count() > 0 ? Json(clock.allowance.count()) : Json()},
          {"is_solo", terms.manifest().is_solo()},
          {"is_duel", terms.entrants == 2}};
}

}  // namespace liga::games::judged
