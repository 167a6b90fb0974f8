#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "arguments/game_choice.hpp"
#include "commands/commands.hpp"
#include "liga/admission/builder.hpp"
#include "liga/core/spool.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/games/replay.hpp"
#include "liga/referee/fixture_series.hpp"
#include "output/bot_comparison.hpp"
#include "output/game_output.hpp"
#include "output/match_output.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

// Names each bot after its file, without the extension. A name that is already taken gets a number, as in "fox#2".
std::vector<std::string> names_for(const std::vector<std::string>& bots) {
  std::vector<std::string> names;
  for (const std::string& bot : bots) {
    std::error_code ignored;
    fs::path stem =
        fs::is_directory(bot, ignored) ? fs::weakly_canonical(bot, ignored).filename() : fs::path(bot).stem();
    // A command goes by its last word, which is usually its script or its program.
    if (bot.starts_with(admission::kCommand)) stem = fs::path(bot.substr(bot.find_last_of(" :") + 1)).stem();
    if (stem.empty()) stem = "bot";
    if (stem.extension() == ".tar") stem = stem.stem();
    const std::string base = printable(to_utf8(stem.native().substr(0, 128)));
    std::string name = base;
    for (int copy = 2; std::ranges::count(names, name) != 0; ++copy) name = fmt::format("{}#{}", base, copy);
    names.push_back(name);
  }
  return names;
}

// A sequential test plays at most this many fixtures, unless --repeat is given.
constexpr std::int64_t kMostTestFixtures = 20'000;
constexpr std::uint64_t kMostResultsInMemory = 256 * kKiB;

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
  if (!bounds && arguments.has("--elo-model")) throw UsageError(Message{"cli.match.lone_model"});
  if (!bounds) return std::nullopt;
  return bounds->empty() ? SequentialTest{.scale = scale} : SequentialTest::parse(*bounds, scale);
}

void refuse_to_overwrite(const Arguments& arguments, const std::string& option) {
  const auto log = arguments.text(option);
  if (std::error_code ignored; log && fs::is_regular_file(*log, ignored)) {
    std::string start(15, ' ');
    std::ifstream(*log).read(start.data(), std::ssize(start));
    if (start == "SQLite format 3") throw UsageError(Message{"cli.match.log_over_database", {{"file", *log}}});
  }
  for (const std::string& bot : bots_in(arguments)) {
    std::error_code ignored;
    if (log && fs::equivalent(*log, bot, ignored)) throw UsageError(Message{"cli.match.log_over_bot", {{"bot", bot}}});
  }
}

// One run of `liga match`. The constructor checks the arguments, and run() builds the bots, plays and prints.
class MatchCommand {
 public:
  explicit MatchCommand(const Arguments& arguments)
      : arguments_(arguments),
        game_(chosen_game(arguments)),
        machine_(arguments),
        names_(names_for(bots_in(arguments))),
        opponents_(names_.end() - std::ssize(arguments.texts("--against")), names_.end()),
        summary_(names_) {
    const Settings settings = chosen_play_settings(arguments, game_);
    const auto test = chosen_test(arguments);
    const std::size_t named = names_.size() - opponents_.size();
    if ((test || !opponents_.empty()) && named != 2)
      throw UsageError(Message{"cli.match.not_two", {{"named", static_cast<std::int64_t>(named)}}});
    const Settings seated = game_.settings_for(settings, named);
    table_ = game_.table(seated);
    const auto sets_seats = [&](const std::string& text) { return text.starts_with(game_.seats_setting + '='); };
    if (game_.judged && std::ranges::any_of(arguments.texts("--set"), sets_seats) &&
        game_.table(settings).entrants != table_.entrants) {
      throw UsageError(Message{"cli.match.seats_set", {{"key", game_.seats_setting}}});
    }
    const auto seed = arguments.text("--seed");
    // The members are set one at a time, because g++ 12 destroys a nested braced list twice if an initialiser after it
    // throws.
    series_.table = {.game = game_.id(), .rules = seated, .limits = Limits::from(settings)};
    series_.secret = seed ? Key::from_seed(*seed) : Key::random();
    series_.fixtures_per_key = opponents_.empty() ? 1 : 2;
    const std::int64_t cycle = opponents_.empty() ? 1 : 2 * std::ssize(opponents_);
    series_.fixtures =
        cycle * arguments.number("--repeat", 1, 1'000'000'000).value_or(test ? kMostTestFixtures / cycle : 1);
    const bool is_compared = test || !opponents_.empty();
    if (named != table_.entrants && !is_compared) {
      throw UsageError(Message{game_.seats_setting.empty() ? "cli.match.seats"
                               : named < table_.entrants   ? "cli.match.least_seats"
                                                           : "cli.match.most_seats",
                               {{"game", game_.name},
                                {"seats", static_cast<std::int64_t>(table_.entrants)},
                                {"named", static_cast<std::int64_t>(named)}}});
    }
    if (named == 2) {
      const rating::HeadToHead head_to_head(table_.legs, opponents_.size(), test);
      comparison_ = BotComparison{head_to_head, table_.measure, names_, opponents_};
    }
    if (arguments.has("--export")) expect_export(game_);
    for (const char* option : {"--log", "--export"}) refuse_to_overwrite(arguments, option);
    for (const std::string& bot : bots_in(arguments)) uploads_.push_back(admission::Upload::named(bot, game_));
    crash_inputs_.resize(names_.size());
  }

  ExitStatus run() {
    build();
    if (const auto path = arguments_.text("--log")) log_.emplace(*path);
    // A log names only the version of its game, so the game is kept where `liga log` and `liga verify` can find it.
    if (log_ && game_.judged) machine_.programs.put(game_.judged->folder);
    if (const auto path = arguments_.text("--export")) export_ = open_file(*path, O_WRONLY | O_CREAT | O_TRUNC);
    if (const auto folder = arguments_.text("--stderr")) make_folders(*folder);
    play();
    arguments_.has("--json") ? print_as_json() : print_as_text();
    return ExitStatus::done;
  }

 private:
  void play() {
    ProgressBar progress("fixtures");
    std::int64_t done = 0;
    const auto take = [&](const Record& record) {
      add(record);
      ++done;
      return !comparison_ || !comparison_->head_to_head.finding().is_final;
    };
    referee::play_series(machine_.slots, series_, take, [&] {
      if (comparison_ && arguments_.has("--sprt")) {
        progress.show_between(say_word("answer", "no"), comparison_->between_bounds(), say_word("answer", "yes"),
                              comparison_->progress());
      } else {
        progress.show(done, series_.fixtures);
      }
    });
  }

  void build() {
    std::vector<Bot> bots;
    const std::vector<admission::Built> built = admission::build_all(machine_.programs, machine_.protection, game_,
                                                                     uploads_, chosen_play_settings(arguments_, game_));
    for (std::size_t i = 0; i < built.size(); ++i) {
      const auto& program = built[i].program;
      if (!program)
        throw Refusal(
            Message{"cli.cannot_play", {{"bot", bots_in(arguments_)[i]}, {"reasons", say_all(built[i].refusal)}}});
      if (!built[i].warnings.empty()) print_stderr(fmt::format("{}: {}\n", names_[i], say_all(built[i].warnings)));
      bots.push_back({names_[i], *program});
      // Only a source can be built again to explain a crash.
      if (!built[i].likeness) uploads_[i] = {};
    }
    if (opponents_.empty()) series_.lineups = {bots};
    for (std::size_t i = bots.size() - opponents_.size(); i < bots.size(); ++i) {
      for (const Bot& version : {bots[0], bots[1]}) series_.lineups.push_back({version, bots[i]});
    }
    // At a table of more than two, the two bots that are compared take alternate seats.
    for (std::vector<Bot>& lineup : series_.lineups) {
      while (lineup.size() < table_.entrants) lineup.push_back(lineup[lineup.size() - 2]);
    }
  }

  void add(const Record& record) {
    if (log_) log_->add(game_, record);
    if (comparison_) comparison_->head_to_head.add(record);
    for (const Match& match : record) {
      if (const auto folder = arguments_.text("--stderr")) save_standard_error(*folder, match);
      if (export_) write_all(export_.get(), games::judged::export_of(game_, match), arguments_.required("--export"));
      if (arguments_.has("--json"))
        json_results_.append((json_results_.size() > 0 ? ",\n" : "") + dump(json_of(match.result)));
      if (json_results_.size() > kMostResultsInMemory && !json_results_.file())
        json_results_.move_to_disk(temporary_root());
      summary_.add(game_, match);
      for (std::size_t place = 0; place < match.result.bots.size(); ++place) {
        const BotResult& bot = match.result.bots[place];
        if (!bot.fault || bot.fault->kind != FaultKind::crash) continue;
        auto& input = crash_inputs_[std::ranges::find(names_, bot.name) - names_.begin()];
        if (!input) input = games::input_of(game_, match, place);
      }
    }
  }

  // Runs a bot again on the input of its first crash. The result is empty if it never crashed or has no source.
  std::vector<Message> explain_crash(std::size_t bot) {
    const std::optional<std::string>& input = crash_inputs_[bot];
    if (!input || uploads_[bot].content.empty()) return {};
    return admission::Builder(machine_.programs, machine_.protection, game_)
        .explain_crash(uploads_[bot], *input, series_.table.limits);
  }

  void print_as_json() {
    Json head = {
        {"game", game_.name}, {"bots", names_}, {"points", summary_.points()}, {"crash_reports", Json::array()}};
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const std::vector<Message> explanation = explain_crash(i);
      head["crash_reports"].push_back(explanation.empty() ? Json() : Json(text_of(explanation)));
    }
    if (comparison_) head.update(comparison_->json());
    std::string text = dump(head);
    text.pop_back();
    print_raw(text + R"(,"matches":[)" + '\n');
    json_results_.source().copy_to(print_raw);
    print_raw("]}\n");
  }

  void print_as_text() {
    summary_.print(game_);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      flush_output();
      const std::vector<Message> explanation = explain_crash(i);
      if (!explanation.empty())
        print('\n' + say_line("cli.match.first_crash", {{"name", names_[i]}, {"explanation", say_all(explanation)}}));
    }
    if (comparison_) print('\n' + comparison_->words());
  }

  const Arguments& arguments_;
  const games::Game& game_;
  LocalMachine machine_;
  std::vector<std::string> names_;
  std::vector<std::string> opponents_;  // the last names of `names_`, which come from --against
  games::TableShape table_;
  referee::FixtureSeries series_;
  std::vector<admission::Upload> uploads_;
  std::optional<LogFile> log_;
  Descriptor export_;
  MatchSummary summary_;
  Spool json_results_;                                    // the results for --json, which are printed after the totals
  std::vector<std::optional<std::string>> crash_inputs_;  // what each bot was sent before its first crash
  std::optional<BotComparison> comparison_;
};

ExitStatus play_matches(const Arguments& arguments) { return MatchCommand(arguments).run(); }

}  // namespace

void add_match_command(CommandList& commands) {
  const CommandDefiner define{commands, {kSetOption, kJobsOption, kSandboxOption, kDataOption, kJsonOption}};
  define("match", play_matches, "cli.help.match",
         "mybot.cpp house:fox --repeat 20 --log games.jsonl\n"
         "new.cpp old.cpp --sprt --against house:fox house:master")
      .takes({{"BOT...", kBotArgument.help}, game_option()})
      .takes("--repeat N", "cli.help.match.repeat")
      .takes("--sprt [ELO0,ELO1]", "cli.help.match.sprt")
      .takes("--against BOT...", "cli.help.match.against")
      .takes("--elo-model MODEL", "cli.help.match.elo_model")
      .takes("--seed TEXT", "cli.help.match.seed")
      .takes("--log FILE", "cli.help.match.log")
      .takes("--export FILE", "cli.help.match.export")
      .takes("--stderr DIR", "cli.help.match.stderr");
}

}  // namespace liga::cli
