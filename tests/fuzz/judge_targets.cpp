// What a game's author writes, what its judge prints, and what is stored and logged of that.

#include "judged/protocol.hpp"
#include "liga/games/judged/make_game.hpp"
#include "matches.hpp"
#include "support/judged.hpp"

namespace liga::fuzz {
namespace {

namespace judged = games::judged;

constexpr std::string_view kJudgesLines =
    R"({"send":{"0":"go\n"},"ask":[{"seat":0,"choices":["a",2]}],"frame":"{seat0} begins","views":{"0":[1]}}
{"ask":[{"seat":0,"until":"bot"}],"frame":{"board":["x.","K "],"pieces":{"x":"red"},"look":"holes","marks":[[0,1]]}}
{"ask":[{"seat":0,"lines":1}],"frame":{"board":[["a",1]],"columns":"ab","rows":[8],"text":{"en":"a","pl":"b"}}}
{"frame":{"hands":[{"seat":0,"cards":["As","?",7],"note":"n","marks":[0]},{"label":"Stock","cards":[]}]}}
)";

constexpr std::string_view kManifest = R"({"name": "nim", "judge": "judge.py", "seats": [2, 4], // a comment
  "clock": {"per": "match", "ms": 10, "increment_ms": 1, "first_ms": 2}, "protocol": "liga", "repeat": 2,
  "settings": {"a": {"default": 2, "min": 1, "max": 9, "label": {"en": "A", "pl": "B"}}, "b": true, "c": "text",
               "d": {"default": "x", "choices": ["x", "y"]}},
  "house": {"one": "bots", "two": {"file": "bots/bot.py", "style": "bold"}}, "starters": ["bots/bot.py"],
  "rules": {"en": "rules.md"}, "title": "Nim", "summary": "S", "viewer": "rules.md", "export": "txt",
  "public_frames": true, "told_of_faults": true, "limits": {"memory_mib": 512}})";

std::string log_of(const games::Game& game, const Match& match) {
  std::string log;
  games::write_log(game, match, [&](std::string_view lines) { log += lines; });
  return log;
}

// The last bot runs out of time, unless it has only one opponent.
Match play_lines(const games::Game& game, std::string_view input) {
  const std::vector<std::string_view> lines = split(input, '\n');
  return test::play_judged(game, 1, {lines.begin(), lines.end()}, games::Seats().set(2));
}

void expect_verified(const games::Game& game, const Match& match) {
  if (const auto difference = games::verify(game, match)) throw Error(games::describe(*difference));
  games::LogParser parser("log");
  const std::string log = log_of(game, match);
  for (const std::string_view line : split(log, '\n')) {
    auto logged = parser.take(line);
    if (const auto difference = logged ? games::verify(test::catalogue(), *logged) : std::nullopt)
      throw Error(games::describe(*difference));
  }
}

// Whatever lines of a judge are accepted, the match verifies, also from its log, and can be shown.
Target judges_lines(const games::Game& game, const std::string& seed) {
  return {[&game](std::string_view input) {
            const Match match = play_lines(game, input);
            try {
              expect_verified(game, match);
              show(game, match);
              (void)judged::export_of(game, match);
              (void)games::exchanges_in(game, match, {});
            } catch (const Error& error) {
              throw std::logic_error(error.what());
            }
          },
          {seed}};
}

// Whatever a bot prints, its dialogue gives a fault or an answer of one line, and can go on.
void read_bots_output(const games::Game& game, std::string_view output) {
  for (const std::string& format : game.restarts->formats) {
    const auto dialogue = game.restarts->make_dialogue(format);
    for (const std::string_view request : {R"({"x":1,"y":[2]})", R"("text")", "3"}) {
      dialogue->take_message(request);
      if (format != "simple" && !Json::accept(dialogue->input(true))) throw std::logic_error("the input is JSON");
      const auto outcome = dialogue->take_output(output);
      const auto* reply = std::get_if<games::Dialogue::Reply>(&outcome);
      if (reply != nullptr && (contains(reply->answer, "\n") || !Json::accept(reply->answer)))
        throw std::logic_error("an answer is a line of JSON");
    }
  }
}

void read_answers(std::string_view input) {
  const std::string line = judged::answers_line(judged::parse_answers(input, 3));
  if (judged::answers_line(judged::parse_answers(line, 3)) != line) throw std::logic_error("answers are read back");
}

void read_game(std::string_view manifest, std::string_view rules) {
  const games::Game game = judged::make_game({{"game.jsonc", std::string(manifest)},
                                              {"rules.md", std::string(rules)},
                                              {"judge.py", std::string()},
                                              {"bots/bot.py", std::string()}});
  (void)game.rules_page(Settings::of(game.settings), Locale::pl);
}

}  // namespace

Targets judge_targets() {
  const std::string lines(kJudgesLines);
  const std::string rules = "# {{a}}\n\n|a|b|\n|-|-|\n|~~c~~|<b>|\n\n![d](e.png) [f](https://example.org)";
  Targets targets = {
      {"judge_answers",
       {read_answers, {R"({"replies":{"0":["a","\u017c"]},"faults":{"2":"timeout"},"time_left_ms":[1,2,3]})"}}},
      {"manifest", {[](std::string_view input) { read_game(input, "{{a}}"); }, {std::string(kManifest)}}},
      {"markdown", {[](std::string_view input) { read_game(kManifest, input); }, {rules}}},
      {"judged_log", {read_log}}};
  const auto add = [&](const std::string& name, const std::string& keys, const std::string& seed) {
    const games::Game& game = test::judged_game(keys);
    const Match match = play_lines(game, seed);
    targets[name + "_lines"] = judges_lines(game, seed);
    targets[name + "_stored"] = stored(game, match);
    targets["judged_log"].seeds.push_back(log_of(game, match));
  };
  add("solo", R"("seats": 1)", lines + R"({"scores":[0.5]})" + '\n' + R"({"foul":{"0":"why"}})");
  add("duel", R"("seats": 2, "public_frames": true)", lines + R"({"scores":[1,0],"export":"{seat1}"})");
  add("table", R"("seats": 3)", lines + R"({"ask":[1,2],"foul":{"0":"why"}})" + '\n' + R"({"scores":[1,2,3]})");
  add("codingame", R"("seats": 3, "protocol": "codingame", "options": {"seed": true})",
      "note\n###Input 0\n1 2\n\n###Output 0 1\n###Output 2 2\n###Error 2 late\n###End 1 02");
  add("botzone", R"("seats": 3, "protocol": "botzone")",
      R"({"command":"request","content":{"0":{"x":1},"2":[]},"display":"a","initdata":{"seed":1}}
.
{"command":"request","content":[null,"a"]}
{"command":"finish","content":{"0":2,"1":0.5,"2":0},"display":{"winner":0}})");
  const std::string simple = R"("options": {"simple": {"responses": [["a"], ["a", {"b": ["c", "d"]}]]}})";
  const std::vector<std::string> outputs = {R"({"response":{"x":1},"debug":"a","data":[1],"globaldata":"b"})",
                                            "1 2 3 4 5 6\ndebug\ndata\nglobal\ndata"};
  for (const auto& [name, keys] :
       {std::pair("botzone_bot", std::string(R"("repeat": 1)")), {"botzone_simple_bot", simple}}) {
    const games::Game& game = test::judged_game(R"("seats": 2, "protocol": "botzone", )" + keys);
    targets[name] = {[&game](std::string_view input) { read_bots_output(game, input); }, outputs};
  }
  return targets;
}

}  // namespace liga::fuzz
