#include "reading/source_scan.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/text.hpp"

namespace liga::admission {
namespace {

std::string shape_of(std::string_view source, std::string_view syntax) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::string shape;
  for (const Token& token : tokens_of(source, syntax)) {
    const bool name = token.kind == Token::Kind::name;
    put_number(shape, name ? numbers.try_emplace(token.text, numbers.size() + 1).first->second : 0);
    if (!name) put_text(shape, token.text);
  }
  return shape;
}

}  // namespace

std::vector<Message> scan_content(const Sources& sources) {
  const referee::Language& language = *sources.language;
  std::map<std::string, Message> found;
  for (const SourceFile& file : sources.code) {
    const std::string text = comparable_text(file.content, language.syntax);
    const std::vector<Token> tokens = tokens_of(text, language.syntax);
    for (const auto& [kind, phrases] : language.content) {
      for (const std::string& phrase : phrases) {
        const Token* use = found.contains(kind) ? nullptr : first_use(tokens, phrase, language.syntax);
        if (use == nullptr) continue;
        found[kind] = {"content." + kind,
                       {{"file", sources.original_name_of(file.path)},
                        {"line", use->line},
                        {"word", replace_all(phrase, "(", "")}}};
      }
    }
  }
  std::vector<Message> messages;
  messages.reserve(found.size());
  for (auto& entry : found) messages.push_back(std::move(entry.second));
  return messages;
}

std::optional<Digest> likeness_of(const Sources& sources) {
  if (sources.code.empty()) return std::nullopt;
  std::vector<std::string> shapes;
  shapes.reserve(sources.code.size());
  for (const SourceFile& file : sources.code)
    shapes.push_back(Digest::of(shape_of(file.content, sources.language->syntax)).hex());
  std::ranges::sort(shapes);
  return Digest::of(join(shapes, ""));
}

}  // namespace liga::admission
