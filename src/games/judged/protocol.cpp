#include "judged/protocol.hpp"

#include <algorithm>
#include <cmath>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judge_program.hpp"

namespace liga::games::judged {
namespace {

// A Score is exact to three decimal places up to about nine times this.
constexpr double kLargestScore = 1e12;

[[noreturn]] void refuse_value(std::string_view key, const char* what, const Json& found) {
  throw BadJudge(
      Message{"judge.expected", {{"key", std::string(key)}, {"what", what}, {"found", excerpt(dump(found))}}});
}

[[noreturn]] void refuse_seat(std::string_view key, std::string_view found, std::size_t seats) {
  throw BadJudge(
      Message{"judge.seat",
              {{"key", std::string(key)}, {"found", excerpt(found)}, {"last", static_cast<std::int64_t>(seats) - 1}}});
}

std::size_t seat_in(std::string_view key, const Json& value, std::size_t seats) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= seats) refuse_seat(key, dump(value), seats);
  return value.get<std::size_t>();
}

// Passes `take` each seat of an object such as {"0": ...}, with its value.
void for_each_seat(std::string_view key, Json& object, std::size_t seats, const auto& take) {
  if (!object.is_object()) refuse_value(key, "by_seat", object);
  for (auto& [name, value] : object.get_ref<Json::object_t&>()) {
    const std::int64_t seat = parse_integer(name).value_or(-1);
    if (seat < 0 || seat >= static_cast<std::int64_t>(seats) || name != std::to_string(seat))
      refuse_seat(key, dump(name), seats);
    take(static_cast<std::size_t>(seat), value);
  }
}

std::string take_text(std::string_view key, Json& value) {
  if (!value.is_string()) refuse_value(key, "text", value);
  return std::move(value.get_ref<std::string&>());
}

Ruling::BySeat<std::string> texts_by_seat(std::string_view key, Json& object, std::size_t seats) {
  Ruling::BySeat<std::string> texts;
  for_each_seat(key, object, seats, [&](std::size_t seat, Json& value) {
    if (!value.is_null()) texts.emplace_back(seat, take_text(key, value));
  });
  return texts;
}

void read_choices(Json& choices, Ruling::Ask& ask) {
  if (!choices.is_structured()) refuse_value("choices", "choices", choices);
  for (const auto& item : choices.items()) {
    const std::string reply = item.value().is_number() ? dump(item.value()) : take_text("choices", item.value());
    ask.choices.emplace_back(choices.is_object() ? item.key() : reply, reply);
  }
}

Ruling::Ask read_ask(Json& item, std::size_t seats) {
  if (!item.is_object()) return {seat_in("ask", item, seats)};
  if (!item.contains("seat") || (item.contains("lines") && item.contains("until"))) refuse_value("ask", "ask", item);
  Ruling::Ask ask;
  for (auto& [key, value] : item.get_ref<Json::object_t&>()) {
    if (key == "seat") {
      ask.seat = seat_in("ask", value, seats);
    } else if (key == "lines") {
      if (!value.is_number_unsigned() || value < 1 || value > kMostLinesAsked) refuse_value(key, "lines", value);
      ask.shape.lines = value;
    } else if (key == "until") {
      ask.shape.until = take_text(key, value);
      if (ask.shape.until.empty() || contains(ask.shape.until, "\n")) refuse_value(key, "until", ask.shape.until);
    } else if (key == "choices") {
      if (!value.is_null()) read_choices(value, ask);
    } else {
      throw BadJudge(at_place(verbatim("ask"), no_such("key", key, {"seat", "lines", "until", "choices"})));
    }
  }
  return ask;
}

void read_asks(Json& list, std::size_t seats, Ruling& ruling) {
  if (!list.is_array()) refuse_value("ask", "list", list);
  for (Json& item : list) {
    Ruling::Ask ask = read_ask(item, seats);
    if (ruling.ask_of(ask.seat) != nullptr)
      throw BadJudge(Message{"judge.asked_twice", {{"seat", static_cast<std::int64_t>(ask.seat)}}});
    ruling.asks.push_back(std::move(ask));
  }
}

std::vector<double> read_scores(const Json& list, std::size_t seats) {
  const auto is_score = [](const Json& value) {
    return value.is_number() && std::abs(value.get<double>()) <= kLargestScore;
  };
  if (!list.is_array() || list.size() != seats || !std::all_of(list.begin(), list.end(), is_score))
    throw BadJudge(
        Message{"judge.scores", {{"seats", static_cast<std::int64_t>(seats)}, {"found", excerpt(dump(list))}}});
  return list.get<std::vector<double>>();
}

void read_field(const std::string& key, Json& value, std::size_t seats, Ruling& ruling) {
  if (key == "send") {
    if (!value.is_null()) ruling.sends = texts_by_seat(key, value, seats);
  } else if (key == "ask") {
    if (!value.is_null()) read_asks(value, seats, ruling);
  } else if (key == "frame") {
    ruling.frame = std::move(value);
  } else if (key == "foul") {
    if (!value.is_null()) ruling.fouls = texts_by_seat(key, value, seats);
  } else if (key == "scores") {
    if (!value.is_null()) ruling.scores = read_scores(value, seats);
  } else if (key == "views") {
    const auto keep = [&](std::size_t seat, Json& view) { ruling.views.emplace_back(seat, std::move(view)); };
    if (!value.is_null()) for_each_seat(key, value, seats, keep);
  } else if (key == "luck") {
    ruling.luck = std::move(value);
  } else if (key == "export") {
    if (!value.is_null()) ruling.exported = take_text(key, value);
  } else {
    throw BadJudge(no_such("key", key, {"send", "ask", "frame", "views", "foul", "scores", "export", "luck"}));
  }
}

template <typename Value>
const Value* value_for(const Ruling::BySeat<Value>& values, std::size_t seat) {
  const auto found = std::ranges::find(values, seat, &std::pair<std::size_t, Value>::first);
  return found == values.end() ? nullptr : &found->second;
}

// Nearly every reply is printable ASCII, which is copied here because the library takes ten times as long over it.
void append_quoted(std::string& out, std::string_view text) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += dump_ascii(text);
  }
}

void append_key(std::string& out, std::size_t seat) {
  out.append(out.back() == '{' ? "\"" : ",\"").append(std::to_string(seat)).append("\":");
}

}  // namespace

Ruling Ruling::parse(std::string_view line, std::size_t seats) {
  Json object;
  try {
    object = parse_json(line);
  } catch (const Error& error) {
    throw BadJudge(Message{"judge.not_json", {{"cause", error.message()}}});
  }
  if (!object.is_object()) throw BadJudge(Message{"judge.not_object", {{"found", excerpt(line)}}});
  Ruling ruling;
  for (auto& [key, value] : object.get_ref<Json::object_t&>()) read_field(key, value, seats, ruling);
  if (ruling.scores) ruling.asks.clear();
  return ruling;
}

const Ruling::Ask* Ruling::ask_of(std::size_t seat) const {
  const auto found = std::ranges::find(asks, seat, &Ask::seat);
  return found == asks.end() ? nullptr : &*found;
}

const std::string* Ruling::sent_to(std::size_t seat) const { return value_for(sends, seat); }

const Json* Ruling::view_of(std::size_t seat) const { return value_for(views, seat); }

std::string opening_line(const Terms& terms, const SecretKey& key, bool has_person, const Json& luck) {
  const Json all = json_of(terms.settings);
  Json own = Json::object();
  for (const Manifest::OwnSetting& setting : terms.manifest().settings) {
    const Json& value = all.at(setting.definition.name);
    own[setting.definition.name] = setting.is_flag ? Json(value == "true") : value;
  }
  Json line = {{"seats", terms.seats},
               {"seed", key.hex()},
               {"settings", own},
               {"clock",
                {{"per", terms.clock.per == TimeControl::Per::match ? "match" : "move"},
                 {"ms", terms.clock.time.count()},
                 {"increment_ms", terms.clock.increment.count()}}}};
  if (has_person) line["person"] = true;
  if (!luck.is_null()) line["luck"] = luck;
  return dump_ascii(line) + '\n';
}

std::string answers_line(const Answers& answers) {
  std::string line;
  line.reserve(128);
  line += R"({"replies":{)";
  for (std::size_t seat = 0; seat < answers.size(); ++seat) {
    const std::optional<std::string>& reply = answers[seat].reply;
    if (!reply) continue;
    append_key(line, seat);
    for (std::size_t begin = 0, end = 0; begin <= reply->size(); begin = end + 1) {
      end = std::min(reply->find('\n', begin), reply->size());
      line += begin == 0 ? '[' : ',';
      append_quoted(line, std::string_view(*reply).substr(begin, end - begin));
    }
    line += ']';
  }
  line += R"(},"faults":{)";
  for (std::size_t seat = 0; seat < answers.size(); ++seat) {
    const std::optional<FaultKind>& fault = answers[seat].fault;
    if (!fault) continue;
    append_key(line, seat);
    append_quoted(line, name_of(*fault));
  }
  line += R"(},"time_left_ms":[)";
  for (const SeatAnswer& answer : answers) line.append(std::to_string(answer.time_left.count())).append(1, ',');
  line.back() = ']';
  if (std::ranges::any_of(answers, &SeatAnswer::said_too_much)) {
    line += R"(,"too_long":[)";
    for (std::size_t seat = 0; seat < answers.size(); ++seat)
      line += answers[seat].said_too_much ? std::to_string(seat) + ',' : "";
    line.back() = ']';
  }
  return line += "}\n";
}

Answers parse_answers(std::string_view line, std::size_t seats) {
  Answers answers(seats);
  try {
    Json object = parse_json(line);
    for_each_seat("replies", object.at("replies"), seats, [&](std::size_t seat, const Json& lines) {
      answers[seat].reply = join(lines.get<std::vector<std::string>>(), "\n");
    });
    for_each_seat("faults", object.at("faults"), seats,
                  [&](std::size_t seat, const Json& kind) { answers[seat].fault = fault_kind_from(kind); });
    for (std::size_t seat = 0; seat < seats; ++seat)
      answers[seat].time_left = std::chrono::milliseconds(checked_integer(object.at("time_left_ms").at(seat)));
    for (const Json& seat : object.value("too_long", Json::array()))
      answers[seat_in("too_long", seat, seats)].said_too_much = true;
  } catch (const Json::exception& error) {
    throw Error(Message{"log_file.field", {{"cause", std::string(json_error_text(error))}}});
  }
  return answers;
}

}  // namespace liga::games::judged
