#include "protocols/botzone_judge.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::protocols {
namespace {

constexpr int kDeepestResponse = 12;

int depth_of(const Json& value) {
  int deepest = 0;
  if (!value.is_structured()) return 0;
  for (const Json& inner : value) deepest = std::max(deepest, depth_of(inner));
  return deepest + 1;
}

std::optional<Json> parse_if_json(std::string_view text) {
  try {
    return parse_json(to_utf8(text));
  } catch (const Error&) {
    return std::nullopt;
  }
}

const char* verdict_for(const Json& kind, bool is_too_long) {
  if (is_too_long) return "OLE";
  if (kind == "timeout") return "TLE";
  if (kind == "memory") return "MLE";
  return kind == "bad_reply" || kind == "illegal_move" ? "NJ" : "RE";
}

[[noreturn]] void refuse_output(const char* code, const Json& found) {
  throw judged::BadJudge(Message{code, {{"found", excerpt(dump(found), 200)}}});
}

Json scores_in(const Json& content, std::size_t seats) {
  Json scores = Json::array();
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const std::string key = std::to_string(seat);
    scores.push_back(content.is_array() && seat < content.size() ? content[seat]
                     : content.contains(key)                     ? content[key]
                                                                 : Json());
  }
  if (content.size() == seats && std::all_of(scores.begin(), scores.end(), std::mem_fn(&Json::is_number)))
    return scores;
  throw judged::BadJudge(
      Message{"botzone.scores", {{"seats", static_cast<std::int64_t>(seats)}, {"found", excerpt(dump(content), 200)}}});
}

}  // namespace

std::optional<Json> parse_response(std::string_view text) {
  auto response = parse_if_json(text);
  return response && depth_of(*response) <= kDeepestResponse ? response : std::nullopt;
}

std::optional<Json> parse_output(std::string_view text) {
  text = trim(text);
  auto whole = parse_if_json(text);
  return whole ? whole : parse_if_json(text.substr(0, text.find('\n')));
}

Json BotzoneJudge::begin(const Json& opening) {
  initdata_ = opening.at("settings");
  if (!seed_key_.empty()) initdata_[seed_key_] = seed();
  if (initdata_.empty()) initdata_ = "";
  Json luck = opening.value("luck", Json());
  if (luck.is_null()) {
    Json output = run(whole_input());
    luck = {{"output", std::move(output)}, {"keep_running", std::exchange(is_running_, false)}};
  }
  if (!luck.contains("output") || !luck["output"].is_object()) refuse_output("botzone.command", luck);
  initdata_ = luck["output"].value("initdata", initdata_);
  may_keep_running_ = luck.value("keep_running", Json()) == true;
  Json ruling = take_output(may_keep_running_ ? run(whole_input()) : luck["output"]);
  ruling["luck"] = std::move(luck);
  return ruling;
}

Json BotzoneJudge::go_on(const Json& answers) {
  std::map<int, Json> by_seat;
  for (const auto& item : answers.at("replies").items()) {
    const auto response = parse_response(item.value().at(0).get<std::string>());
    if (!response) call_foul(item.key(), Message{"botzone.not_json"}.text());
    by_seat[std::stoi(item.key())] = {{"verdict", response ? "OK" : "NJ"}, {"response", response.value_or(Json())}};
  }
  const Json too_long = answers.value("too_long", Json::array());
  for (const auto& item : answers.at("faults").items()) {
    const int seat = std::stoi(item.key());
    const bool is_too_long = std::find(too_long.begin(), too_long.end(), seat) != too_long.end();
    by_seat[seat] = {{"verdict", verdict_for(item.value(), is_too_long)}, {"response", nullptr}};
  }
  Json entry = Json::object();
  for (auto& [seat, response] : by_seat) entry[std::to_string(seat)] = std::move(response);
  log_ += ',' + dump_ascii(entry);
  return take_output(run(is_running_ ? dump_ascii(entry) + '\n' : whole_input()));
}

std::string BotzoneJudge::whole_input() const {
  return R"({"log":[)" + log_ + R"(],"initdata":)" + dump_ascii(initdata_) + "}\n";
}

// A judge's first output shows whether it asks to keep running. One that does not is not waited for after that.
Json BotzoneJudge::run(const std::string& input) {
  if (!is_running_) input_.clear();
  if (std::exchange(has_run_, true) && !is_running_) program().restart();
  input_ += input;
  program().send(input);
  if (!may_keep_running_) program().end_input();
  std::string printed;
  for (is_running_ = false; const auto line = program().next_line();) {
    if (printed.empty() && !may_keep_running_ && !log_.empty()) {
      if (auto output = parse_if_json(*line); output && output->is_object()) return std::move(*output);
    }
    printed.append(line->substr(0, line->find(kKeepRunning))).append(1, '\n');
    if ((is_running_ = contains(*line, kKeepRunning))) break;
    if (printed.size() > judged::kLongestJudgeLine) judged::refuse_long_line();
  }
  auto output = parse_output(printed);
  if (trim(printed).empty()) throw judged::BadJudge(Message{"botzone.silent_judge"});
  if (!output || !output->is_object())
    throw judged::BadJudge(Message{"judge.not_object", {{"found", excerpt(printed)}}});
  return std::move(*output);
}

Json BotzoneJudge::take_output(const Json& output) {
  log_ += (log_.empty() ? "" : ",") +
          dump_ascii({{"output", output}, {"verdict", "OK"}, {"keep_running", may_keep_running_ && is_running_}});
  const Json command = output.value("command", Json());
  const Json content = output.value("content", Json());
  Json ruling = Json::object();
  if (command == "request" && (content.is_structured() || content.is_null())) {
    for (const auto& item : content.items()) {
      if (content.is_array() && item.value().is_null()) continue;
      const std::int64_t seat = parse_integer(item.key()).value_or(-1);
      if (seat < 0 || std::cmp_greater_equal(seat, seats())) {
        throw judged::BadJudge(Message{
            "botzone.seat", {{"found", excerpt(item.key())}, {"last", static_cast<std::int64_t>(seats()) - 1}}});
      }
      ruling["send"][item.key()] = dump_ascii(item.value()) + '\n';
      ruling["ask"].push_back(seat);
    }
  } else if (command != "finish") {
    refuse_output("botzone.command", output);
  }
  if (output.contains("display")) ruling["frame"] = output["display"];
  if (command == "finish") ruling["scores"] = scores_in(content, seats());
  return ruling;
}

}  // namespace liga::games::protocols
