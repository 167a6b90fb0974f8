#include "pages/common/setting_fields.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

bool takes_number(const std::string& word) { return word.ends_with(":N"); }

// Returns a setting as the form's two fields hold it: "best:3" is "best:N" and "3", and a deadline is in local time.
std::pair<std::string, std::string> in_form(const League& league, const league::Calendar& calendar,
                                            const Setting& setting) {
  if (setting.name == "deadline") {
    const auto deadline = league::deadline_of(league);
    return {deadline ? datetime_field(calendar, *deadline) : "", ""};
  }
  const std::string value =
      to_string(std::ranges::find(league.settings.entries(), setting.name, &Settings::NamedValue::name)->value);
  if (setting.name == "time_zone") return {calendar.zone(), ""};
  const std::size_t colon = setting.words.empty() ? std::string::npos : value.find(':');
  return colon == std::string::npos ? std::pair(value, std::string())
                                    : std::pair(value.substr(0, colon) + ":N", value.substr(colon + 1));
}

Json field_for(const Call& call, const League& league, const league::Calendar& calendar, const Setting& setting,
               const games::Game& game) {
  const auto [value, count] = in_form(league, calendar, setting);
  const auto word_for = [&](const std::string& word, const std::string& number) {
    Message label = games::label_of(game, setting, word);
    if (takes_number(word)) label.arguments.push_back({"count", number});
    return label.text(call.locale);
  };
  std::string shown = setting.words.empty() ? value : word_for(value, count);
  if (setting.name == "deadline")
    shown = value.empty() ? say(call, "setting.deadline.none")
                          : calendar.say(league::deadline_of(league).value_or(Time()), call.locale);

  Json choices = Json::array();
  for (const std::string& word : setting.words)
    choices.push_back({{"word", word}, {"label", word_for(word, "N")}, {"chosen", word == value}});
  const bool is_number = std::holds_alternative<std::int64_t>(setting.initial);
  const bool is_moment = setting.name == "deadline";
  const bool is_zone = setting.name == "time_zone";
  return {{"name", setting.name},
          {"label", games::label_of(game, setting).text(call.locale)},
          {"shown", shown},
          {"value", value},
          {"count", count},
          {"is_number", is_number},
          {"least", setting.least},
          {"most", setting.most == Setting::kNoLimit ? Json() : Json(setting.most)},
          {"is_choice", !setting.words.empty()},
          {"choices", choices},
          {"has_count", std::ranges::any_of(setting.words, takes_number)},
          {"is_moment", is_moment},
          {"is_zone", is_zone},
          {"is_text", !is_number && setting.words.empty() && !is_moment && !is_zone}};
}

}  // namespace

Json setting_fields(const Call& call, const League& league) {
  const games::Game& game = call.game(league.game);
  const league::Calendar calendar = call.calendar(league.settings);
  Json groups = Json::array();
  for (const char* group : {"game", "limits", "league"})
    groups.push_back({{"heading", say(call, std::string("settings.") + group)}});
  for (const Setting& setting : league::setting_definitions(game)) {
    const auto is_among = [&](const std::vector<Setting>& some) {
      return std::ranges::count(some, setting.name, &Setting::name) != 0;
    };
    const std::size_t group = is_among(game.settings)                                                             ? 0
                              : is_among(game.limits.definitions()) || is_among(admission::setting_definitions()) ? 1
                                                                                                                  : 2;
    groups[group]["fields"].push_back(field_for(call, league, calendar, setting, game));
  }
  return groups;
}

std::vector<std::string> changed_settings(const Call& call, const League& league) {
  const league::Calendar calendar = call.calendar(league.settings);
  std::vector<std::string> assignments;
  for (const Setting& setting : league::setting_definitions(call.game(league.game))) {
    const auto present = in_form(league, calendar, setting);
    std::string value(trim(call.form.changed(setting.name).value_or(present.first)));
    const std::string count(
        takes_number(value) ? trim(call.form.changed(setting.name + ".count").value_or(present.second)) : "");
    if (std::pair(value, count) == present) continue;
    if (takes_number(value)) value.replace(value.size() - 1, 1, count);
    if (value.empty() && !setting.form.empty() && setting.form != "any text") value = to_string(setting.initial);
    try {
      assignments.push_back(setting.name + '=' + to_string(setting.parse(value)));
    } catch (const UsageError& error) {
      throw UsageError(label_of(call.game(league.game), setting), error);
    }
  }
  return assignments;
}

}  // namespace liga::web
