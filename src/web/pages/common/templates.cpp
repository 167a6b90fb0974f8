#include "pages/common/templates.hpp"

#include <fmt/core.h>
#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/assert.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::web {
namespace {

namespace mustache = kainjow::mustache;

std::string replace_between(std::string_view text, std::string_view open, std::string_view close,
                            const auto& replacement) {
  std::string out;
  for (std::size_t start = 0; (start = text.find(open)) != std::string_view::npos;) {
    const std::size_t end = text.find(close, start + open.size());
    LIGA_ASSERT(end != std::string_view::npos);
    out.append(text.substr(0, start)).append(replacement(text.substr(start + open.size(), end - start - open.size())));
    text.remove_prefix(end + close.size());
  }
  return out.append(text);
}

std::string sentence(std::string_view code, Locale locale) {
  const auto found = sentences_of(locale).find(code);
  LIGA_ASSERT(found != sentences_of(locale).end());
  const std::string text = replace_between(sentence_html(found->second), "{", "}",
                                           [](std::string_view name) { return "{{" + std::string(name) + "}}"; });
  const std::string variant = std::string(code) + ".by_turns";
  return !sentences_of(locale).contains(variant)
             ? text
             : "{{#by_turns}}" + sentence(variant, locale) + "{{/by_turns}}{{^by_turns}}" + text + "{{/by_turns}}";
}

// Returns a template's text with its partials expanded, since the library would parse a partial again at each use.
std::string source_of(std::string_view name) {
  const std::size_t slash = name.find('/');
  const std::string path = slash == std::string_view::npos ? fmt::format("src/web/templates/{}.mustache", name)
                                                           : fmt::format("src/games/{}/web/{}.mustache",
                                                                         name.substr(0, slash), name.substr(slash + 1));
  return replace_between(trim(resource(path)), "{{>", "}}", source_of);
}

// Converts JSON to Mustache data in place, since the library copies whatever it is handed.
void fill(mustache::data& data, const Json& value) {
  if (value.is_object()) {
    for (const auto& item : value.items()) fill(data[item.key()], item.value());
  } else if (value.is_array()) {
    mustache::list items(value.size());
    for (std::size_t i = 0; i < items.size(); ++i) fill(items[i], value[i]);
    data = mustache::data(items);
  } else if (value.is_number()) {
    data = mustache::data(value.is_number_float() ? fmt::format("{:.2f}", value.get<double>())
                                                  : std::to_string(value.get<std::int64_t>()));
  } else if (value.is_string() && !value.get_ref<const std::string&>().empty()) {
    data = mustache::data(to_utf8(value.get_ref<const std::string&>()));
  } else {
    data = mustache::data(value.is_boolean() && value.get<bool>());
  }
}

}  // namespace

std::string escaped(std::string_view text) { return mustache::html_escape(to_utf8(text)); }

std::string sentence_html(std::string_view text) {
  // A backquote with no partner is a part of someone's own text.
  if (std::ranges::count(text, '`') % 2 != 0) return escaped(text);
  return replace_between(escaped(text), "`", "`",
                         [](std::string_view words) { return fmt::format("<code>{}</code>", words); });
}

std::string render(std::string_view name, const Json& data, Locale locale) {
  // Rendering changes a parsed template, so each thread has its own copies.
  thread_local std::map<std::pair<std::string, Locale>, mustache::mustache> parsed;
  const std::pair key(std::string(name), locale);
  if (!parsed.contains(key)) {
    parsed.emplace(key, replace_between(source_of(name), "[[", "]]",
                                        [&](std::string_view code) { return sentence(code, locale); }));
  }
  mustache::data filled;
  fill(filled, data);
  for (const auto& item : data.items()) {
    if (item.value().is_array()) filled["any_" + item.key()] = mustache::data(!item.value().empty());
  }
  std::string page;
  parsed.at(key).render(filled, [&](const std::string& piece) { page += piece; });
  LIGA_ASSERT(parsed.at(key).is_valid());
  return page;
}

}  // namespace liga::web
