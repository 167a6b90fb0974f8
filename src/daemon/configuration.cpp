#include "liga/daemon/configuration.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/address.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/error.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/model/json.hpp"

namespace liga::daemon {
namespace {

std::size_t line_of(std::string_view text, const std::string& key) {
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (contains(line, '"' + key + '"') && !trim(line).starts_with("//")) return number;
  }
  return 1;
}

void assign(Settings& settings, const std::string& key, const Json& value) {
  const std::vector<Setting>& definitions = configuration_definitions();
  const auto definition = std::ranges::find(definitions, key, &Setting::name);
  if (definition == definitions.end()) throw UsageError(no_such("key", key, names_of(definitions)));
  const bool wants_text = std::holds_alternative<std::string>(definition->initial);
  if (wants_text ? !value.is_string() : !value.is_number_integer()) {
    throw UsageError(Message{
        wants_text ? "configuration.not_text" : "configuration.not_number",
        {{"key", key},
         {"range", definition->range()},
         {"found", value.is_structured() ? Message{"configuration.structure"} : verbatim(excerpt(dump(value)))}}});
  }
  settings.set(key, definition->parse(wants_text ? value.get<std::string>() : dump(value)));
  if (key == "listen") Address::parse(settings.word(key));
  if (key == "public_url" && !settings.word(key).empty() && !settings.word(key).starts_with("http://") &&
      !settings.word(key).starts_with("https://")) {
    throw UsageError(Message{"configuration.public_url"});
  }
}

}  // namespace

const std::vector<Setting>& configuration_definitions() {
  static const std::vector<Setting> all = {
      {.name = "listen", .initial = "127.0.0.1:8080", .form = "HOST:PORT"},
      {.name = "public_url", .initial = "", .form = "a URL"},
      {.name = "sign_up", .initial = "auto", .words = {"auto", "open", "code", "closed"}},
      {.name = "play", .initial = "anyone", .words = {"anyone", "accounts", "nobody"}},
      {.name = "play_games", .initial = 32, .least = 1, .most = 1000},
      {.name = "play_idle_seconds", .initial = 600, .least = 1, .most = 86400},
      {.name = "jobs", .initial = 0, .least = 0, .most = 1024},
      {.name = "sandbox", .initial = "on", .words = {"on", "off"}},
      {.name = "nats", .initial = "", .form = "a URL"},
      {.name = "nats_credentials", .initial = "", .form = "a path"},
      {.name = "nats_ca", .initial = "", .form = "a path"},
      {.name = "nats_cert", .initial = "", .form = "a path"},
      {.name = "log_file", .initial = "", .form = "a path"},
      {.name = "log_level", .initial = "info", .words = {"debug", "info", "warning"}},
      {.name = "log_mib", .initial = 10, .least = 1, .most = 10000},
      {.name = "log_files", .initial = 5, .least = 1, .most = 1000},
      {.name = "connections", .initial = 1000, .least = 4, .most = 100000},
      {.name = "idle_seconds", .initial = 30, .least = 1, .most = 3600},
  };
  return all;
}

Settings read_site_configuration(const fs::path& file) {
  Settings settings = Settings::of(configuration_definitions());
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return settings;
  const std::string text = decode_file(read_file(file), file);
  if (trim(text).empty()) return settings;
  Json parsed;
  try {
    parsed = Json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    throw UsageError(
        Message{"configuration.not_json", {{"place", file.string()}, {"cause", std::string(json_error_text(error))}}});
  }
  if (!parsed.is_object()) throw UsageError(Message{"configuration.one_object", {{"file", file.string()}}});
  for (const auto& item : parsed.items()) {
    try {
      assign(settings, item.key(), item.value());
    } catch (const UsageError& error) {
      throw UsageError(Message{"configuration.line",
                               {{"file", file.string()},
                                {"line", static_cast<std::int64_t>(line_of(text, item.key()))},
                                {"cause", message_of(error)}}});
    }
  }
  return settings;
}

void set_configured(Settings& configuration, const std::string& key, const std::string& value) {
  assign(configuration, key, Json(value));
}

std::string configuration_text(const Settings& values) {
  std::string text(resource("config/liga.jsonc"));
  const Json usual = json_of(Settings::of(configuration_definitions()));
  const Json wanted = json_of(values);
  for (const auto& item : wanted.items()) {
    const std::string start = "\n  \"" + item.key() + "\": ";
    text = replace_all(text, start + dump(usual.at(item.key())), start + dump(item.value()));
  }
  return text;
}

}  // namespace liga::daemon
