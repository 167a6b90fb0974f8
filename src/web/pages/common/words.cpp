#include "pages/common/words.hpp"

#include <fmt/core.h>

#include <cmath>

#include "liga/core/text.hpp"
#include "liga/league/exports/csv.hpp"

namespace liga::web {

std::string say(const Call& call, std::string code, std::vector<Message::Argument> arguments) {
  return Message{std::move(code), std::move(arguments)}.text(call.locale);
}

std::string say_count(const Call& call, std::string code, std::int64_t count) {
  return say(call, std::move(code), {{"count", count}});
}

std::string as_sentence(const Error& error, Locale locale) {
  std::string text = error.text(locale);
  // A first word with an underscore is the name of a setting, which must keep its spelling.
  const bool is_word = !contains(text.substr(0, text.find(' ')), "_");
  if (is_word && !text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text.ends_with('.') || text.ends_with('?') ? text : text + '.';
}

std::string with_sign(Score number, Locale locale) {
  return number < 0 ? "−" + (Score() - number).text(locale) : (number > 0 ? "+" : "") + number.text(locale);
}

std::string points_figure(const Call& call, Points points) {
  return decimal(points, points == std::floor(points) ? 0 : 1, call.locale);
}

std::string say_points(const Call& call, Points points) {
  if (points == std::floor(points)) return say_count(call, "count.points", std::llround(points));
  return say(call, "count.points.part", {{"count", points_figure(call, points)}});
}

std::string percent(double chance) {
  return chance > 0.99 ? ">99%" : chance < 0.01 ? "<1%" : fmt::format("{:.0f}%", 100 * chance);
}

std::string say_duration(const Call& call, std::int64_t seconds) {
  if (seconds < 100) return say_count(call, "about.seconds", std::max<std::int64_t>(seconds, 1));
  return seconds < 6000 ? say_count(call, "about.minutes", (seconds + 30) / 60)
                        : say_count(call, "about.hours", (seconds + 1800) / 3600);
}

std::string series_title(const Call& call, Series::Kind kind, std::int64_t number) {
  return say(call, "series." + std::string(name_of(kind)), {{"number", number}});
}

std::string out_of_play(const Call& call, const Entrant& entrant) {
  if (entrant.status == Entrant::Status::active) return "";
  return say(call, "entrant.status." + std::string(name_of(entrant.status)));
}

std::string localised_csv(const Call& call, const std::string& csv) {
  return call.locale == Locale::pl ? league::with_semicolons(csv) : csv;
}

std::string datetime_field(const league::Calendar& calendar, Time time) {
  return calendar.day_of(time) + 'T' + calendar.clock_of(time).substr(0, 5);
}

}  // namespace liga::web
