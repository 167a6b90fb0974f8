#include "protocols/botzone.hpp"

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "protocols/botzone_bots.hpp"
#include "protocols/botzone_judge.hpp"
#include "protocols/options.hpp"

namespace liga::games::protocols {
namespace {

constexpr int kMostTurnsToFinish = 20;

// The site's compilers are older than GCC 8, which began to take the end of a function that lacks its `return` for a
// place that is never reached. Checking for such places undoes that, and needs no library if the check only traps.
std::vector<BuildAddition> botzone_additions() {
  return {{.languages = {"c", "cpp"}, .flags = {"-D_BOTZONE_ONLINE"}},
          {.languages = {"cpp"}, .flags = {"-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"}},
          {.languages = {"c", "cpp"}, .when = {"intrin.h>"}, .flags = {"-mavx"}},
          {.languages = {"cpp"},
           .when = {"json.h\"", "json.h>"},
           .unless_file = "json.h",
           .flags = {"-idirafter", "/usr/include/jsoncpp", "-ljsoncpp", "-Wl,-rpath,.libraries"},
           .dropped_flags = {"-static"},
           .headers = {{"jsoncpp/json.h", resource("config/protocols/botzone/json.h")}},
           .library = {"/usr/lib/*/libjsoncpp.so.[0-9][0-9]", ".libraries/", "libjsoncpp-dev",
                       "/usr/include/jsoncpp/json/json.h"}},
          {.languages = {"python"},
           .when = {"numpy.int", "numpy.float", "numpy.bool", "np.int", "np.float", "np.bool"},
           .launcher = {".start.py", resource("config/protocols/botzone/start.py")}},
          {.languages = {"java"},
           .when = {"org.json.simple"},
           .library = {"/usr/share/java/json-simple.jar", ".jars/", "libjson-simple-java"}},
          {.languages = {"csharp"},
           .when = {"Newtonsoft.Json"},
           .flags = {"-r:Newtonsoft.Json.dll"},
           .library = {"/usr/lib/cli/Newtonsoft.Json-*/Newtonsoft.Json.dll", "", "libnewtonsoft-json5.0-cil"}}};
}

class Botzone final : public Protocol {
 public:
  explicit Botzone(const Json& options)
      : seed_key_(text_option(options, "seed", "")), simple_(options.value("simple", Json())) {}

  [[nodiscard]] Traits traits() const override {
    return {.clock = {.per = TimeControl::Per::move, .time = std::chrono::seconds(1)},
            .is_told_of_faults = true,
            .is_foreign = true,
            .bot_rules = {"botzone.bot_rules"},
            .build_additions = botzone_additions(),
            .restarts = botzone_restarts(simple_)};
  }

  [[nodiscard]] std::unique_ptr<Judge> open(std::unique_ptr<judged::JudgeProgram> program) const override {
    return std::make_unique<BotzoneJudge>(std::move(program), seed_key_);
  }

  [[nodiscard]] JudgeSurvey survey(std::string_view source, const Start& start) const override {
    const Json first = parse_json(BotzoneJudge(start(), "").exchange(survey_opening(kMostSeats, '1')));
    JudgeSurvey found;
    found.least_seats = found.most_seats = seats_scored(start);
    for (const std::string key : {"seed", "srand"}) {
      if (found.options.empty() && contains(source, key) && takes_seed(start, key))
        found.options = R"({"seed": ")" + key + "\"}";
    }
    if (found.options.empty() && first["luck"]["output"].contains("initdata"))
      found.doubts.push_back({"botzone.no_seed"});
    const Json requests = first.value("send", Json::object());
    if (found.most_seats == 0 && requests.size() > 1) {
      found.least_seats = found.most_seats = static_cast<std::int64_t>(requests.size());
      found.doubts.push_back({"botzone.seats_asked"});
    }
    if (!requests.empty()) {
      const Json request = parse_json(requests.front().get<std::string>());
      found.doubts.push_back({"botzone.simple_guess", {{"line", excerpt(simple_.text_of(request))}}});
    }
    return found;
  }

 private:
  // The judge scores every seat when it finishes, which it soon does if all time out. Returns 0 if it does not.
  static std::int64_t seats_scored(const Start& start) {
    for (std::size_t seats = 1; seats <= kMostSeats; ++seats) {
      try {
        return finishes_with(seats, BotzoneJudge(start(), "")) ? static_cast<std::int64_t>(seats) : 0;
      } catch (const judged::BadJudge& error) {
        if (error.message().code != "botzone.scores" && error.message().code != "botzone.seat") break;
      }
    }
    return 0;
  }

  static bool finishes_with(std::size_t seats, BotzoneJudge&& judge) {
    judge.report_failures_after_faults();
    Json ruling = parse_json(judge.exchange(survey_opening(seats, '1')));
    for (int turn = 0; turn < kMostTurnsToFinish && !ruling.contains("scores"); ++turn) {
      Json answers = {{"replies", Json::object()}, {"faults", Json::object()}};
      for (const Json& seat : ruling.value("ask", Json::array())) answers["faults"][dump(seat)] = "timeout";
      ruling = parse_json(judge.exchange(dump(answers)));
    }
    return ruling.contains("scores");
  }

  // The runs are a moment apart, so a judge that takes its luck from the time in seconds gives the same in all three.
  static bool takes_seed(const Start& start, const std::string& key) {
    const auto first_line = [&](char digit) {
      Json ruling = parse_json(BotzoneJudge(start(), key).exchange(survey_opening(kMostSeats, digit)));
      if (Json& initdata = ruling["luck"]["output"]["initdata"]; initdata.is_object()) initdata.erase(key);
      return ruling;
    };
    try {
      const Json first = first_line('1');
      return first != first_line('2') && first == first_line('1');
    } catch (const judged::BadJudge&) {
      return false;
    }
  }

  std::string seed_key_;
  SimpleText simple_;
};

}  // namespace

std::shared_ptr<const Protocol> make_botzone(const Json& options) {
  expect_options(options, {"seed", "simple"});
  return std::make_shared<Botzone>(options);
}

}  // namespace liga::games::protocols
