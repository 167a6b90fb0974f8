#include "liga/model/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "liga/core/error.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

using std::chrono::microseconds;

constexpr int kDeepest = 32;

constexpr std::array<std::pair<const char*, microseconds ResourceUse::*>, 5> kTimes = {{
    {"time_used_ms", &ResourceUse::charged},
    {"processor_ms", &ResourceUse::processor},
    {"idle_ms", &ResourceUse::idle},
    {"startup_ms", &ResourceUse::startup},
    {"slowest_ms", &ResourceUse::slowest},
}};

// A log of format 1 need not name the confinement. Its sandbox then had namespaces.
Confinement confinement_from(const Json& result) {
  if (!result.at("sandbox").get<bool>()) return Confinement::none;
  return result.value("confinement", "") == name_of(Confinement::landlock) ? Confinement::landlock
                                                                           : Confinement::namespaces;
}

// Copying, comparing and printing a value all recurse, so a deep one would overflow the stack.
bool refuse_if_deep(int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
  if (depth > kDeepest) throw Error(Message{"json.too_deep"});
  return true;
}

Json json_of(const SettingValue& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

SettingValue value_from(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return checked_integer(value);
}

Json json_of_argument(const Message::Argument& argument) {
  if (const auto* clause = std::get_if<Clause>(&argument.value)) return liga::json_of(clause->message());
  const auto* number = std::get_if<std::int64_t>(&argument.value);
  return number != nullptr ? Json(*number) : Json(std::get<std::string>(argument.value));
}

Json by_bot(const MatchResult& result, const auto& field) {
  Json array = Json::array();
  for (const BotResult& bot : result.bots) array.push_back(field(bot));
  return array;
}

BotResult bot_from(const Json& result, std::size_t index) {
  const auto own = [&](const char* key) -> const Json& { return result.at(key).at(index); };
  const auto finish = finish_named(own("finish").get<std::string>());
  if (!finish) throw Error(Message{"json.finish"});
  BotResult bot{own("bots").get<std::string>(),
                {Score::nearest(own("score").get<double>()), own("points").get<Points>(), *finish}};
  if (result.contains("survived")) {
    bot.placing.survived = checked_integer<int>(own("survived"));
    bot.placing.strikes = checked_integer<int>(own("strikes"));
  }
  for (const auto& [key, member] : kTimes) {
    bot.resource_use.*member = microseconds(std::llround(std::clamp(own(key).get<double>(), 0.0, 1e12) * 1000));
  }
  bot.resource_use.memory_kib = checked_integer(own("memory_kib"));
  if (result.contains("seeds")) bot.seed = checked_integer<int>(own("seeds"));
  if (!own("faults").is_null()) bot.fault = fault_from(own("faults"));
  return bot;
}

}  // namespace

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string dump_ascii(const Json& value) { return value.dump(-1, ' ', true, Json::error_handler_t::replace); }

Json parse_json(std::string_view text) {
  const bool may_be_deep = std::ranges::count(text, '[') + std::ranges::count(text, '{') > kDeepest;
  Json value = Json::parse(text, may_be_deep ? refuse_if_deep : Json::parser_callback_t(), /*allow_exceptions=*/false);
  if (value.is_discarded()) throw Error(Message{"json.not_json", {{"text", excerpt(text, 40)}}});
  return value;
}

Json parse_json_with_comments(std::string_view text, const std::string& name) {
  try {
    return Json::parse(text, refuse_if_deep, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    throw UsageError(
        Message{"configuration.not_json", {{"place", name}, {"cause", printable(json_error_text(error))}}});
  } catch (const Error& error) {
    throw UsageError(at_place(verbatim(name), error.message()));
  }
}

template <typename Integer>
Integer checked_integer(const Json& value) {
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<Integer>(value.get<std::uint64_t>())
                        : value.is_number_integer() && std::in_range<Integer>(value.get<std::int64_t>());
  if (!fits) throw Error(Message{"json.not_integer", {{"text", excerpt(dump(value))}}});
  return value.get<Integer>();
}
template std::uint8_t checked_integer<std::uint8_t>(const Json& value);
template int checked_integer<int>(const Json& value);
template std::int64_t checked_integer<std::int64_t>(const Json& value);

double rounded(double value, int places) {
  return std::round(value * std::pow(10, places)) / std::pow(10, places) + 0.0;
}

Json json_of_points(Points points) {
  return points == std::floor(points) && std::abs(points) < 1e15 ? Json(std::llround(points)) : Json(points);
}

Json json_of(Score score) { return json_of_points(score.value()); }

Json json_of(const Message& message) {
  Json arguments = Json::object();
  for (const Message::Argument& argument : message.arguments) arguments[argument.name] = json_of_argument(argument);
  return {{"code", message.code}, {"arguments", std::move(arguments)}};
}

Json json_of(const std::vector<Message>& messages) {
  Json array = Json::array();
  for (const Message& message : messages) array.push_back(json_of(message));
  return array;
}

Json json_of(const Settings& settings) {
  Json object = Json::object();
  for (const auto& [name, value] : settings.entries()) object[name] = json_of(value);
  return object;
}

Json json_of(const Fault& fault) {
  Json object = {{"kind", name_of(fault.kind)}, {"deal", fault.deal}, {"message", fault.message.text()}};
  object.update(json_of(fault.message));
  return object;
}

Json json_of(const MatchResult& result) {
  Json object = {{"fixture", result.fixture}, {"leg", result.leg}};
  object["bots"] = by_bot(result, [](const BotResult& bot) { return bot.name; });
  object["deals"] = result.deals;
  object["score"] = by_bot(result, [](const BotResult& bot) { return json_of(bot.placing.score); });
  object["points"] = by_bot(result, [](const BotResult& bot) { return json_of_points(bot.placing.points); });
  object["finish"] = by_bot(result, [](const BotResult& bot) { return name_of(bot.placing.finish); });
  if (std::ranges::any_of(result.bots, [](const BotResult& bot) { return bot.placing.survived > 0; })) {
    object["survived"] = by_bot(result, [](const BotResult& bot) { return bot.placing.survived; });
    object["strikes"] = by_bot(result, [](const BotResult& bot) { return bot.placing.strikes; });
  }
  object["faults"] = by_bot(result, [](const BotResult& bot) { return bot.fault ? json_of(*bot.fault) : Json(); });
  for (const auto& time : kTimes) {
    object[time.first] = by_bot(result, [&](const BotResult& bot) {
      return static_cast<double>((bot.resource_use.*time.second).count()) / 1000;
    });
  }
  object["memory_kib"] = by_bot(result, [](const BotResult& bot) { return bot.resource_use.memory_kib; });
  if (std::ranges::any_of(result.bots, [](const BotResult& bot) { return bot.seed != 0; }))
    object["seeds"] = by_bot(result, [](const BotResult& bot) { return bot.seed; });
  Json& told = object["last_told_ms"] = Json::array();
  for (const auto time : result.last_told) told.push_back(time.count());
  object["sandbox"] = result.sandboxed();
  object["confinement"] = name_of(result.confinement);
  if (!result.worker.empty()) object["worker"] = result.worker;
  return object;
}

Json json_of(const Standing& standing) {
  // clang-format off
  return {
      {"rank", standing.rank}, {"name", standing.name}, {"matches", standing.matches}, {"wins", standing.wins},
      {"draws", standing.draws}, {"losses", standing.losses}, {"points", json_of_points(standing.points)},
      {"difference", json_of(standing.difference)}, {"faults", standing.faults}, {"unsandboxed", standing.unsandboxed}};
  // clang-format on
}

Json json_of(const WorkerPool& worker_pool) {
  const auto if_any = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json workers = Json::array();
  for (const WorkerReport& worker : worker_pool.workers) {
    workers.push_back({{"name", worker.name},
                       {"slots", worker.slots},
                       {"playing", worker.playing},
                       {"fixtures", worker.fixtures},
                       {"fixtures_a_minute", rounded(worker.fixtures_a_minute, 1)},
                       {"speed", rounded(worker.speed, 2)},
                       {"speed_differs", worker.speed_differs()},
                       {"set_aside", if_any(worker.set_aside)}});
  }
  return {{"workers", workers}, {"workers_trouble", if_any(worker_pool.trouble)}};
}

WorkerPool worker_pool_from(const Json& value) {
  const auto if_any = [](const Json& text) { return text.is_null() ? "" : text.get<std::string>(); };
  WorkerPool worker_pool{.trouble = if_any(value.at("workers_trouble"))};
  for (const Json& worker : value.at("workers")) {
    worker_pool.workers.push_back({worker.at("name"), worker.at("slots"), worker.at("playing"), worker.at("fixtures"),
                                   worker.at("fixtures_a_minute"), worker.at("speed"), if_any(worker.at("set_aside"))});
  }
  return worker_pool;
}

Json json_of(const Verdict& verdict, Locale locale) {
  Json warnings = Json::array();
  for (const Message& warning : verdict.warnings) warnings.push_back(warning.text(locale));
  return {{"status", verdict.status_name()}, {"message", text_of(verdict.explanation, locale)}, {"warnings", warnings}};
}

Message message_from(const Json& value) {
  Message message{value.at("code").get<std::string>(), {}};
  for (const auto& argument : value.at("arguments").items()) {
    Message::Argument& added = message.arguments.emplace_back(Message::Argument{argument.key()});
    if (argument.value().is_object()) {
      added.value = message_from(argument.value());
    } else {
      std::visit([&](const auto& held) { added.value = held; }, value_from(argument.value()));
    }
  }
  return message;
}

std::vector<Message> messages_from(const Json& value) {
  std::vector<Message> messages;
  for (const Json& message : value) messages.push_back(message_from(message));
  return messages;
}

Settings settings_from(const Json& value) {
  if (!value.is_object()) throw Error(Message{"json.settings"});
  Settings settings;
  for (const auto& item : value.items()) settings.set(item.key(), value_from(item.value()));
  return settings;
}

FaultKind fault_kind_from(const Json& value) {
  const auto* kind =
      std::ranges::find(kFaultKinds, value.get<std::string>(), [](FaultKind each) { return name_of(each); });
  if (kind == kFaultKinds.end()) throw Error(Message{"json.fault", {{"kind", excerpt(dump(value))}}});
  return *kind;
}

Fault fault_from(const Json& value) {
  return {fault_kind_from(value.at("kind")), checked_integer<int>(value.at("deal")), message_from(value)};
}

MatchResult result_from(const Json& value) {
  MatchResult result{checked_integer(value.at("fixture")), checked_integer<int>(value.at("leg")),
                     checked_integer<int>(value.at("deals")), confinement_from(value)};
  for (std::size_t i = 0; i < value.at("bots").size(); ++i) result.bots.push_back(bot_from(value, i));
  for (const Json& told : value.at("last_told_ms")) result.last_told.emplace_back(checked_integer<int>(told));
  result.worker = value.value("worker", "");
  return result;
}

}  // namespace liga
