#include "protocols/codingame.hpp"

#include <fmt/core.h>

#include <set>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "protocols/foreign_judge.hpp"
#include "protocols/options.hpp"

namespace liga::games::protocols {
namespace {

using judged::BadJudge;

constexpr std::size_t kLargestSurveyedTable = 4;
constexpr int kSurveyedTurns = 12;

struct CodinGameOptions {
  bool sends_seed = false;
  // The judge cannot be told of a fault, so it is given this line for each one that the seat owes.
  std::string fault_reply = "FAULT";
};

class CodinGameJudge final : public ForeignJudge {
 public:
  CodinGameJudge(std::unique_ptr<judged::JudgeProgram> program, CodinGameOptions options)
      : ForeignJudge(std::move(program)), options_(std::move(options)) {}

  [[nodiscard]] std::optional<std::string> own_input() const override { return input_; }

 private:
  Json begin(const Json& /*opening*/) override {
    return ruling_after((options_.sends_seed ? fmt::format("###Seed {}\n", seed()) : "") +
                        fmt::format("###Start {}\n", seats()));
  }

  Json go_on(const Json& answers) override {
    const Json& replies = answers.at("replies");
    const std::vector<std::string> lines = replies.empty() ? std::vector(lines_asked_, options_.fault_reply)
                                                           : replies.front().get<std::vector<std::string>>();
    std::string text = join(lines, "\n") + '\n';
    // Java and C# end a line at these too, so a bot could otherwise write the next seat's reply.
    for (const char* ending : {"\r", "\u0085", "\u2028", "\u2029"}) text = replace_all(text, ending, " ");
    return ruling_after(text);
  }

  Json ruling_after(const std::string& text) {
    input_ += text;
    program().send(text);
    Json ruling = Json::object();
    std::string* kept = nullptr;  // This is where the lines that are no commands go.
    const auto text_at = [](Json& value) { return (value.is_null() ? value = "" : value).get_ptr<std::string*>(); };
    for (std::size_t size = 0; size <= judged::kLongestJudgeLine;) {
      auto line = program().next_line();
      if (!line) throw BadJudge(Message{"codingame.ended"});
      size += line->size() + 1;
      if (line->ends_with('\r')) line->remove_suffix(1);
      if (line->starts_with("###")) kept = nullptr;
      const std::vector<std::string_view> words = line->starts_with("###") ? words_in(*line) : std::vector{*line};
      if (words[0] == "###Input") {
        kept = text_at(ruling["send"][std::to_string(number_in(words, 1, seats() - 1, *line))]);
      } else if (words[0] == "###Output") {
        const std::size_t seat = number_in(words, 1, seats() - 1, *line);
        if ((lines_asked_ = number_in(words, 2, judged::kMostLinesAsked, *line)) == 0) continue;
        ruling["ask"].push_back({{"seat", seat}, {"lines", lines_asked_}});
        return ruling;
      } else if (words[0] == "###End") {
        ruling["scores"] = scores_in(words, *line);
        return ruling;
      } else {
        (kept != nullptr ? kept : text_at(ruling["frame"]))->append(*line).append(1, '\n');
      }
    }
    judged::refuse_long_line();
  }

  static std::vector<std::string_view> words_in(std::string_view line) {
    std::vector<std::string_view> words = split(line, ' ');
    std::erase(words, "");
    return words;
  }

  [[noreturn]] void refuse_command(std::string_view line) const {
    throw BadJudge(
        Message{"codingame.command", {{"line", excerpt(line)}, {"last", static_cast<std::int64_t>(seats()) - 1}}});
  }

  [[nodiscard]] std::size_t number_in(const std::vector<std::string_view>& words, std::size_t place, std::size_t most,
                                      std::string_view line) const {
    const std::int64_t number = place < words.size() ? parse_integer(words[place]).value_or(-1) : -1;
    if (number < 0 || number > static_cast<std::int64_t>(most)) refuse_command(line);
    return number;
  }

  // A seat scores the number of seats below it. One that the line leaves out is last.
  [[nodiscard]] std::vector<std::size_t> scores_in(const std::vector<std::string_view>& words,
                                                   std::string_view line) const {
    std::vector<std::size_t> scores(seats());
    std::set<char> placed;
    for (std::size_t place = 1; place < words.size(); ++place) {
      for (const char digit : words[place]) {
        if (digit < '0' || digit - '0' >= std::ssize(scores) || !placed.insert(digit).second) refuse_command(line);
      }
      for (const char digit : words[place]) scores[digit - '0'] = seats() - placed.size();
    }
    return scores;
  }

  CodinGameOptions options_;
  std::string input_;
  std::size_t lines_asked_ = 0;
};

class CodinGame final : public Protocol {
 public:
  explicit CodinGame(CodinGameOptions options) : options_(std::move(options)) {}

  [[nodiscard]] Traits traits() const override {
    using std::chrono::milliseconds;
    const auto own_file = [](const std::string& name) {
      return File{'.' + name, resource("config/protocols/codingame/" + name)};
    };
    return {.clock = {.per = TimeControl::Per::move, .time = milliseconds(50), .allowance = milliseconds(950)},
            .is_repeatable = options_.sends_seed,
            .is_foreign = true,
            .bot_rules = {"codingame.bot_rules"},
            .build_additions = {
                {.languages = {"c", "cpp"},
                 .when = {"printf", "puts"},
                 .flags = {"-include", ".whole_lines.h"},
                 .headers = {own_file("whole_lines.h")}},
                {.languages = {"javascript"}, .launcher = own_file("start.cjs")},
                // Many judges can also draw their matches.
                {.languages = {"csharp"},
                 .when = {"System.Drawing"},
                 .flags = {"-r:System.Drawing.dll"},
                 .library = {"/usr/lib/mono/4.5/System.Drawing.dll", "", "libmono-system-drawing4.0-cil"}}}};
  }

  [[nodiscard]] std::unique_ptr<Judge> open(std::unique_ptr<judged::JudgeProgram> program) const override {
    return std::make_unique<CodinGameJudge>(std::move(program), options_);
  }

  // A judge that does not know ###Seed would take it for ###Start, so only its source can tell.
  [[nodiscard]] JudgeSurvey survey(std::string_view source, const Start& start) const override {
    const CodinGameOptions options{.sends_seed = contains(source, "###Seed")};
    JudgeSurvey found{.options = options.sends_seed ? R"({"seed": true})" : ""};
    found.hides_luck = !options.sends_seed && contains(ascii_lower(source), "rand");
    std::set<std::int64_t> tables;
    for (std::size_t seats = 2; seats <= kLargestSurveyedTable; ++seats) {
      if (plays_with(seats, CodinGameJudge(start(), options))) tables.insert(static_cast<std::int64_t>(seats));
    }
    if (tables.empty()) {
      CodinGameJudge(start(), options).exchange(survey_opening(kLargestSurveyedTable, '1'));
      found.least_seats = found.most_seats = seats_in_endings(source);
      return found;
    }
    found.least_seats = *tables.begin();
    found.most_seats = *tables.rbegin();
    if (tables.size() > 1) found.doubts.push_back({"codingame.seat_range", {{"most", found.most_seats}}});
    return found;
  }

 private:
  // A judge of a fixed table often spells its endings out, as in "###End 0 12". Returns 0 if this one does not.
  static std::int64_t seats_in_endings(std::string_view source) {
    constexpr std::string_view kEnd = "###End ";
    std::int64_t seats = 0;
    for (std::size_t at = 0; (at = source.find(kEnd, at)) != std::string_view::npos;) {
      for (at += kEnd.size(); at < source.size() && contains(" 0123456789", source.substr(at, 1)); ++at)
        seats = std::max<std::int64_t>(seats, source[at] - '0' + 1);
    }
    return seats;
  }

  // Returns whether the judge, when every bot answers with nonsense, names all these seats and no other.
  static bool plays_with(std::size_t seats, CodinGameJudge&& judge) {
    std::set<std::string> named;
    try {
      Json ruling = parse_json(judge.exchange(survey_opening(seats, '1')));
      for (int turn = 0; turn < kSurveyedTurns; ++turn) {
        const Json sends = ruling.value("send", Json::object());
        for (const auto& item : sends.items()) named.insert(item.key());
        if (ruling.contains("scores")) break;
        ruling = parse_json(judge.exchange(R"({"replies":{},"faults":{}})"));
      }
    } catch (const BadJudge& error) {
      if (error.message().code == "codingame.command") return false;
    }
    return named.size() == seats;
  }

  CodinGameOptions options_;
};

}  // namespace

std::shared_ptr<const Protocol> make_codingame(const Json& options) {
  expect_options(options, {"seed", "fault_reply"});
  const Json seed = options.value("seed", Json(false));
  if (!seed.is_boolean()) refuse_option("seed", "flag", seed);
  const std::string fault_reply = text_option(options, "fault_reply", CodinGameOptions().fault_reply);
  if (contains(fault_reply, "\n")) refuse_option("fault_reply", "line", fault_reply);
  return std::make_shared<CodinGame>(CodinGameOptions{seed, fault_reply});
}

}  // namespace liga::games::protocols
