#include "arguments/options.hpp"

#include <algorithm>
#include <cstdlib>

#include "liga/admission/reading/upload.hpp"
#include "liga/core/spelling.hpp"
#include "liga/daemon/configuration.hpp"
#include "liga/games/built_in/built_in_games.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/leagues/leagues.hpp"

namespace liga::cli {

Parameter game_option() {
  return {.usage = "--game GAME", .help = "cli.help.common.game", .initial = known_games().default_game().name};
}

const games::Catalogue& known_games() {
  static const games::Catalogue games(games::built_in_games());
  return games;
}

fs::path data_path(const Arguments& arguments) {
  const char* from_environment = std::getenv("LIGA_DATA");
  const bool is_set = from_environment != nullptr && *from_environment != '\0';
  fs::path path = arguments.text("--data").value_or(is_set ? from_environment : "liga-data");
  if (path.empty()) throw UsageError(Message{"cli.data.unnamed"});
  return path;
}

DataDirectory open_data(const Arguments& arguments, DataDirectory::For purpose) {
  const fs::path path = data_path(arguments);
  std::error_code error;
  if (purpose == DataDirectory::For::writing && !fs::exists(DataDirectory::database_in(path), error) && !error)
    warn({"cli.data.new", {{"path", fs::absolute(path).string()}}});
  return {path, known_games(), purpose};
}

sandbox::Protection chosen_protection(const Arguments& arguments) {
  return arguments.choice("--sandbox", {"on", "off"}) == "on" ? sandbox::Protection::on : sandbox::Protection::off;
}

std::size_t chosen_jobs(const Arguments& arguments) {
  return arguments.number("--jobs", 1, 1024).value_or(referee::usable_cores());
}

Settings chosen_play_settings(const Arguments& arguments, const games::Game& game) {
  const std::vector<Setting> definitions = league::play_definitions(game);
  Settings settings = Settings::of(definitions);
  settings.assign(definitions, arguments.texts("--set"));
  return settings;
}

Settings chosen_configuration(const Arguments& arguments) {
  const auto named = arguments.text("--config");
  if (std::error_code ignored; named && !fs::is_regular_file(*named, ignored))
    throw UsageError(Message{"cli.configuration.missing", {{"file", *named}}});
  return daemon::read_site_configuration(named ? fs::path(*named)
                                               : DataDirectory::configuration_in(data_path(arguments)));
}

Settings with_flags_applied(const Arguments& arguments, Settings configuration) {
  for (const auto& [flag, key] :
       {std::pair("--listen", "listen"), {"--public-url", "public_url"}, {"--nats", "nats"}}) {
    if (const auto value = arguments.text(flag)) daemon::set_configured(configuration, key, *value);
  }
  for (const auto& [flag, key] :
       {std::pair("--nats-credentials", "nats_credentials"), {"--nats-ca", "nats_ca"}, {"--nats-cert", "nats_cert"}}) {
    if (const auto value = arguments.text(flag); value && !value->empty())
      daemon::set_configured(configuration, key, fs::absolute(*value).native());
  }
  return configuration;
}

LocalMachine LocalMachine::configured(const Arguments& arguments, std::int64_t fewest_jobs) {
  const Settings configuration = chosen_configuration(arguments);
  const bool off = !arguments.has("--sandbox") && configuration.word("sandbox") == "off";
  const std::size_t usual = configuration.number("jobs") > 0 ? configuration.number("jobs") : referee::usable_cores();
  return {off ? sandbox::Protection::off : chosen_protection(arguments),
          static_cast<std::size_t>(arguments.number("--jobs", fewest_jobs, 1024).value_or(usual))};
}

std::string chosen_format(const Arguments& arguments) {
  std::string format = arguments.choice("--format", {"table", "json", "csv"});
  if (format != "json") arguments.expect_at_most_one({"--json", "--format"});
  return arguments.has("--json") ? "json" : format;
}

std::string chosen_class(const Arguments& arguments, league::Database& database) {
  std::string chosen = arguments.text("--class").value_or("");
  const std::vector<std::string> classes = league::class_names(database);
  if (!chosen.empty() && std::ranges::count(classes, league::class_key(chosen), league::class_key) == 0)
    throw UsageError(no_such("class", chosen, classes));
  return chosen;
}

std::vector<fs::path> children_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> children(fs::directory_iterator(folder, error), {});
  if (error)
    throw UsageError(Message{"file.unreadable", {{"file", folder.string()}, {"cause", errno_message(error.value())}}});
  std::erase_if(children, [](const fs::path& child) { return admission::is_ignored(child); });
  if (children.empty()) throw UsageError(Message{"file.empty_folder", {{"folder", folder.string()}}});
  std::ranges::sort(children);
  return children;
}

std::string with_chosen_separator(const Arguments& arguments, const std::string& csv) {
  return arguments.has("--semicolons") ? league::with_semicolons(csv) : csv;
}

ExitStatus print_result(const Arguments& arguments, const Json& json, std::string_view text) {
  arguments.has("--json") ? print_json(json) : print(text);
  return ExitStatus::done;
}

ExitStatus print_result(const Arguments& arguments, const Json& json, TextTable& table) {
  arguments.has("--json") ? print_json(json) : table.print();
  return ExitStatus::done;
}

LeagueContext::LeagueContext(const Arguments& arguments, DataDirectory::For purpose)
    : data(open_data(arguments, purpose)), league(league::choose_league(data.database(), arguments.text("--league"))) {
  if (data.is_new() && purpose != DataDirectory::For::writing)
    warn({"cli.data.empty", {{"path", data.path().string()}}});
}

}  // namespace liga::cli
