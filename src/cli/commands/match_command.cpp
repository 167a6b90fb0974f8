#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "liga/admission/builder.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/replay.hpp"
#include "liga/referee/fixture_series.hpp"
#include "options.hpp"
#include "output/judging.hpp"
#include "output/match_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Each bot goes by its file's name without the ending, with a number if that is taken.
std::vector<std::string> names_for(const std::vector<std::string>& bots) {
  std::vector<std::string> names;
  for (const std::string& bot : bots) {
    std::error_code ignored;
    fs::path stem =
        fs::is_directory(bot, ignored) ? fs::weakly_canonical(bot, ignored).filename() : fs::path(bot).stem();
    if (stem.extension() == ".tar") stem = stem.stem();
    const std::string base = printable(to_utf8(stem.native().substr(0, 128)));
    std::string name = base;
    for (int copy = 2; std::ranges::count(names, name) != 0; ++copy) name = fmt::format("{}#{}", base, copy);
    names.push_back(name);
  }
  return names;
}

constexpr std::int64_t kCapOfTest = 20'000;

std::vector<std::string> bots_in(const Arguments& arguments) {
  std::vector<std::string> bots = arguments.texts("BOT");
  std::ranges::copy(arguments.texts("--against"), std::back_inserter(bots));
  return bots;
}

std::optional<rating::SequentialTest> chosen_test(const Arguments& arguments) {
  using rating::SequentialTest;
  const auto scale = arguments.choice("--elo-model", {"normalized", "logistic"}) == "logistic"
                         ? SequentialTest::Scale::logistic
                         : SequentialTest::Scale::normalized;
  const auto bounds = arguments.text("--sprt");
  if (!bounds && arguments.has("--elo-model")) throw UsageError("--elo-model is the unit of --sprt, so give that too");
  if (!bounds) return std::nullopt;
  return bounds->empty() ? SequentialTest{.scale = scale} : SequentialTest::parse(*bounds, scale);
}

void refuse_to_overwrite(const Arguments& arguments) {
  const auto log = arguments.text("--log");
  if (std::error_code ignored; log && fs::is_regular_file(*log, ignored)) {
    std::string start(15, ' ');
    std::ifstream(*log).read(start.data(), std::ssize(start));
    if (start == "SQLite format 3") throw UsageError("--log would overwrite the database " + *log);
  }
  for (const std::string& bot : bots_in(arguments)) {
    std::error_code ignored;
    if (log && fs::equivalent(*log, bot, ignored)) throw UsageError("--log would overwrite the bot " + bot);
  }
}

class MatchCommand {
 public:
  explicit MatchCommand(const Arguments& arguments)
      : arguments_(arguments),
        game_(chosen_game(arguments)),
        machine_(arguments),
        names_(names_for(bots_in(arguments))),
        opponents_(names_.end() - std::ssize(arguments.texts("--against")), names_.end()),
        summary_(names_) {
    const std::vector<Setting> definitions = league::play_definitions(game_);
    Settings settings = Settings::of(definitions);
    settings.assign(definitions, arguments.texts("--set"));
    const auto test = chosen_test(arguments);
    const std::size_t named = names_.size() - opponents_.size();
    if ((test || !opponents_.empty()) && named != 2)
      throw UsageError(fmt::format("--sprt and --against compare two bots, NEW and OLD, and you named {}", named));
    const Settings seated = game_.settings_for(settings, named);
    rules_ = game_.rules(seated);
    const auto seed = arguments.text("--seed");
    // One at a time: g++ 12 destroys a nested braced list twice if an initialiser after it throws.
    exhibition_.table = {.game = game_.name, .rules = seated, .limits = Limits::from(settings)};
    exhibition_.secret = seed ? Key::from_seed(*seed) : Key::random();
    exhibition_.fixtures_per_key = opponents_.empty() ? 1 : 2;
    const std::int64_t cycle = opponents_.empty() ? 1 : 2 * std::ssize(opponents_);
    exhibition_.fixtures =
        cycle * arguments.number("--repeat", 1, 1'000'000'000).value_or(test ? kCapOfTest / cycle : 1);
    const bool is_compared = test || !opponents_.empty();
    if (named != rules_->table().entrants && !is_compared) {
      throw UsageError(fmt::format("{} is played by {}{} bots, and you named {}", game_.name,
                                   game_.seats_setting.empty() ? "" : "2 to ", rules_->table().entrants, named));
    }
    if (named == 2) {
      const rating::HeadToHead contest(rules_->table().legs, opponents_.size(), test);
      judging_ = Judging{contest, rules_->table().measure, names_, opponents_};
    }
    refuse_to_overwrite(arguments);
    for (const std::string& bot : bots_in(arguments)) uploads_.push_back(admission::Upload::named(bot, game_));
    crashes_.resize(names_.size());
  }

  Status run() {
    build();
    if (const auto path = arguments_.text("--log")) log_.emplace(*path);
    if (const auto folder = arguments_.text("--stderr")) make_folders(*folder);
    play();
    arguments_.has("--json") ? print_as_json() : print_for_people();
    return Status::done;
  }

 private:
  void play() {
    Progress progress("fixtures");
    std::int64_t done = 0;
    const auto take = [&](const Record& record) {
      add(record);
      ++done;
      return !judging_ || !judging_->contest.finding().is_final;
    };
    referee::play_series(machine_.slots, exhibition_, take, [&] {
      if (judging_ && arguments_.has("--sprt")) {
        progress.show_between("no", judging_->between_bounds(), "yes", judging_->progress());
      } else {
        progress.show(done, exhibition_.fixtures);
      }
    });
  }

  void build() {
    std::vector<Bot> bots;
    const std::vector<admission::Built> built =
        admission::build_all(machine_.programs, machine_.protection, game_, uploads_);
    for (std::size_t i = 0; i < built.size(); ++i) {
      const auto& program = built[i].program;
      if (!program) throw Refusal(fmt::format("{} cannot play. {}", bots_in(arguments_)[i], text_of(built[i].refusal)));
      if (!built[i].warnings.empty()) tell(fmt::format("{}: {}\n", names_[i], text_of(built[i].warnings)));
      bots.push_back({names_[i], *program});
      // Only a source can be built again to explain a crash.
      if (!built[i].likeness) uploads_[i] = {};
    }
    if (opponents_.empty()) exhibition_.lineups = {bots};
    for (std::size_t i = bots.size() - opponents_.size(); i < bots.size(); ++i) {
      for (const Bot& version : {bots[0], bots[1]}) exhibition_.lineups.push_back({version, bots[i]});
    }
    // At a larger table, two that are compared take every other seat.
    for (std::vector<Bot>& lineup : exhibition_.lineups) {
      while (lineup.size() < rules_->table().entrants) lineup.push_back(lineup[lineup.size() - 2]);
    }
  }

  void add(const Record& record) {
    if (log_) log_->add(game_, record);
    if (judging_) judging_->contest.add(record);
    for (const Match& match : record) {
      if (const auto folder = arguments_.text("--stderr")) save_standard_error(*folder, match);
      if (arguments_.has("--json"))
        listed_.add((std::exchange(any_listed_, true) ? ",\n" : "") + dump(json_of(match.result)));
      summary_.add(game_, match);
      for (std::size_t place = 0; place < match.result.bots.size(); ++place) {
        const BotResult& bot = match.result.bots[place];
        if (!bot.fault || bot.fault->kind != FaultKind::crash) continue;
        auto& input = crashes_[std::ranges::find(names_, bot.name) - names_.begin()];
        if (!input) input = games::input_of(game_, match, place);
      }
    }
  }

  // Of each bot's first crash.
  std::vector<Message> explain_crash(std::size_t bot) {
    const std::optional<std::string>& input = crashes_[bot];
    if (!input || uploads_[bot].content.empty()) return {};
    return admission::Builder(machine_.programs, machine_.protection, game_)
        .explain_crash(uploads_[bot], *input, exhibition_.table.limits);
  }

  void print_as_json() {
    Json head = {
        {"game", game_.name}, {"bots", names_}, {"points", summary_.points()}, {"crash_reports", Json::array()}};
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::vector<Message> explanation = explain_crash(i);
      head["crash_reports"].push_back(explanation.empty() ? Json() : Json(text_of(explanation)));
    }
    if (judging_) head.update(judging_->json());
    std::string text = dump(head);
    text.pop_back();
    print_exactly(text + R"(,"matches":[)" + '\n');
    listed_.print();
    print_exactly("]}\n");
  }

  void print_for_people() {
    summary_.print();
    for (std::size_t i = 0; i < names_.size(); ++i) {
      flush_output();
      const std::vector<Message> explanation = explain_crash(i);
      if (!explanation.empty()) print(fmt::format("\nThe first crash of {}. {}\n", names_[i], text_of(explanation)));
    }
    if (judging_) print('\n' + judging_->words());
  }

  const Arguments& arguments_;
  const games::Game& game_;
  LocalMachine machine_;
  std::vector<std::string> names_;
  std::vector<std::string> opponents_;  // the last of those, from --against
  std::unique_ptr<games::Rules> rules_;
  referee::FixtureSeries exhibition_;
  std::vector<admission::Upload> uploads_;
  std::optional<LogFile> log_;
  Summary summary_;
  Spool listed_;
  bool any_listed_ = false;
  std::vector<std::optional<std::string>> crashes_;  // what each bot was sent
  std::optional<Judging> judging_;
};

}  // namespace

Command match_command() {
  return {"match",
          "Play bots against each other, with no league",
          "liga match mybot.cpp house:fox --repeat 20 --log games.jsonl\nliga match new.cpp old.cpp --sprt --against "
          "house:fox house:master",
          {{"BOT", "", "A source file, an archive, an executable, or house:NAME", Parameter::Count::at_least_one},
           game_option(),
           {"--repeat", "N", "Fixtures to play, each a match and its mirror (default: 1)"},
           {"--sprt", "[ELO0,ELO1]",
            "Play until it is clear whether the first is stronger or weaker (default: 0,20), or up to --repeat (then "
            "20000)"},
           {"--against", "BOT...", "Have both play these, with the same cards, and not each other"},
           {"--elo-model", "MODEL", "The unit of --sprt: normalized (default) or logistic"},
           {"--seed", "TEXT", "Deal the same cards every time"},
           set_option(),
           jobs_option(),
           {"--log", "FILE", "Replace FILE with the log of every deal, for `liga log FILE`"},
           {"--stderr", "DIR", "Keep what each bot writes to standard error"},
           sandbox_option(),
           json_option()},
          [](const Arguments& arguments) { return MatchCommand(arguments).run(); }};
}

}  // namespace liga::cli
