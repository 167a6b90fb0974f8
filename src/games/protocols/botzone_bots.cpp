#include "protocols/botzone_bots.hpp"

#include <algorithm>
#include <array>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "protocols/botzone_judge.hpp"

namespace liga::games::protocols {
namespace {

// The site's time for a language, as multiples of that for C++.
struct TimeFactor {
  std::string_view language;
  int when_started;
  int when_kept;
};
constexpr std::array<TimeFactor, 4> kTimeFactors = {
    {{"javascript", 2, 2}, {"java", 3, 2}, {"python", 6, 4}, {"csharp", 6, 4}}};

TimeControl botzone_clock(TimeControl control, std::string_view language) {
  const auto* found = std::ranges::find(kTimeFactors, language, &TimeFactor::language);
  const TimeFactor factor = found != kTimeFactors.end() ? *found : TimeFactor{language, 1, 1};
  control.first = control.time * factor.when_started;
  control.time *= factor.when_kept;
  control.allowance += control.first;  // The site doubles the time of a match's first turn.
  return control;
}

// A bot that speaks JSON must name this key. C# keeps its strings in UTF-16.
std::string likely_format(std::string_view bytes) {
  using namespace std::string_view_literals;
  return contains(bytes, "requests") || contains(bytes, "r\0e\0q\0u\0e\0s\0t\0s"sv) ? "json" : "simple";
}

RuleViolation no_response(const char* code, std::string_view output) {
  return {FaultKind::bad_reply,
          {trim(output).empty() ? "botzone.silent_bot" : code, {{"line", excerpt(trim(output))}}}};
}

// A dialogue lasts for one match, and so does its `globaldata`, which would otherwise carry cards into the next leg.
class JsonDialogue final : public Dialogue {
 public:
  void take_message(std::string_view message) override {
    request_ = trim(message);
    requests_ += (requests_.empty() ? "" : ",") + request_;
  }

  [[nodiscard]] std::string input(bool is_new_run) const override {
    if (!is_new_run) return request_ + '\n';
    return R"({"requests":[)" + requests_ + R"(],"responses":[)" + responses_ + ']' + data_ + global_data_ + "}\n";
  }

  std::variant<Reply, RuleViolation> take_output(std::string_view output) override {
    const std::optional<Json> said = parse_output(output);
    if (!said || !said->contains("response") || !parse_response(dump(said->at("response"))))
      return no_response("botzone.no_response", output);
    const auto field = [&](const std::string& key) {
      return said->contains(key) ? ",\"" + key + "\":" + dump_ascii(said->at(key)) : "";
    };
    const std::string answer = dump_ascii(said->at("response"));
    recall_answer(answer);
    data_ = field("data");
    if (said->contains("globaldata")) global_data_ = field("globaldata");
    const Json debug = said->value("debug", Json());
    return Reply{answer, debug.is_string() ? debug.get<std::string>() : debug.is_null() ? "" : dump(debug)};
  }

  void recall_answer(std::string_view answer) override {
    responses_.append(responses_.empty() ? "" : ",").append(answer);
  }

 private:
  // These are all pieces of JSON text.
  std::string request_;
  std::string requests_;
  std::string responses_;
  std::string data_;
  std::string global_data_;
};

class SimpleDialogue final : public Dialogue {
 public:
  explicit SimpleDialogue(SimpleText simple) : simple_(std::move(simple)) {}

  void take_message(std::string_view message) override {
    request_ = parse_output(message).value_or(Json());
    history_ += simple_.text_of(request_) + '\n';
    ++turns_;
  }

  [[nodiscard]] std::string input(bool is_new_run) const override {
    if (!is_new_run) return simple_.text_of(request_) + '\n';
    return std::to_string(turns_) + '\n' + history_ + data_ + '\n' + global_data_ + '\n';
  }

  // The lines are the response, `debug` and `data`, and whatever follows them is `globaldata`.
  std::variant<Reply, RuleViolation> take_output(std::string_view output) override {
    std::string_view rest = trim(output);
    const auto take_line = [&] {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      return std::string(trim(line));
    };
    const std::string line = take_line();
    const std::optional<Json> response = line.empty() ? std::nullopt : simple_.response_in(line, request_);
    if (!response) return no_response("botzone.no_simple_response", output);
    history_ += line + '\n';
    Reply reply{dump_ascii(*response), take_line()};
    data_ = take_line();
    if (!rest.empty()) global_data_ = rest;
    return reply;
  }

  void recall_answer(std::string_view answer) override {
    history_ += simple_.text_of(parse_output(answer).value_or(Json())) + '\n';
  }

 private:
  SimpleText simple_;
  Json request_;
  int turns_ = 0;
  std::string history_;
  std::string data_;
  std::string global_data_;
};

}  // namespace

Restarts botzone_restarts(const SimpleText& simple) {
  return {.stay_line = std::string(kKeepRunning),
          .formats = {"json", "simple"},
          // The site counts only the memory that is touched, and search trees often allocate far more.
          .reserve = 4096 * kMiB,
          .likely_format = likely_format,
          .make_dialogue = [simple](std::string_view format) -> std::unique_ptr<Dialogue> {
            if (format == "simple") return std::make_unique<SimpleDialogue>(simple);
            return std::make_unique<JsonDialogue>();
          },
          .clock_for = botzone_clock};
}

}  // namespace liga::games::protocols
