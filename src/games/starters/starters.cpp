#include <algorithm>
#include <functional>

#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"

namespace liga::games {
namespace {

// The sources hold their comments in English, word for word as the sentences "starter.*" do. The longer sentences are
// replaced first, because one may contain another.
std::string with_comments_in(Locale locale, std::string source) {
  if (locale == Locale::en) return source;
  std::vector<Sentences::const_pointer> comments;
  for (const auto& sentence : sentences_of(Locale::en)) {
    if (sentence.first.starts_with("starter.")) comments.push_back(&sentence);
  }
  std::ranges::sort(comments, std::greater(), [](const auto* comment) { return comment->second.size(); });
  for (const auto* comment : comments)
    source = replace_all(source, comment->second, Message{comment->first}.text(locale));
  return source;
}

}  // namespace

std::vector<Starter> starters(const Game& game, Locale locale) {
  if (game.judged) return game.judged->starters(locale);
  std::vector<Starter> found;
  for (const Resource& file : resources()) {
    if (!ascii_lower(file.path).starts_with("bots/" + game.name + "/starter.")) continue;
    found.insert(file.path.ends_with('/' + game.house_bot("starter").files.front().path) ? found.begin() : found.end(),
                 Starter{std::string(file.path), with_comments_in(locale, std::string(file.content))});
  }
  return found;
}

}  // namespace liga::games
