#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "arguments/game_choice.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "liga/admission/builder.hpp"
#include "liga/core/spool.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/games/replay.hpp"
#include "liga/referee/fixture_series.hpp"
#include "output/bot_comparison.hpp"
#include "output/game_output.hpp"
#include "output/match_output.hpp"
#include "output/terminal.hpp"
#include "output/win_rates.hpp"

namespace liga::cli {
namespace {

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

// What a bot was given in a match in which it crashed.
struct Crash {
  std::string input;
  std::int64_t seed = 0;
};

// One run of `liga match`. The constructor checks the arguments, and run() builds the bots, plays and prints.
class MatchCommand {
 public:
  explicit MatchCommand(const Arguments& arguments)
      : arguments_(arguments),
        game_(chosen_game(arguments)),
        machine_(arguments),
        settings_(chosen_play_settings(arguments, game_)),
        test_(chosen_test(arguments)),
        named_(std::ssize(arguments.texts("BOT"))),
        table_(chosen_table()),
        bots_(bots_in(arguments), game_),
        summary_(bots_.names),
        win_rates_(bots_.names),
        crashes_(bots_.names.size()) {
    // With no opponents at a larger table, the old version is the opponent of both.
    const bool needs_opponent = test_ && !arguments.has("--against") && table_.entrants > 2;
    opponents_.assign(bots_.names.begin() + (needs_opponent ? 1 : named_), bots_.names.end());
    const auto seed = arguments.text("--seed");
    series_.secret = seed ? SecretKey::from_seed(*seed) : SecretKey::random();
    series_.fixtures_per_key = opponents_.empty() ? 1 : 2;
    const std::int64_t cycle = opponents_.empty() ? 1 : 2 * std::ssize(opponents_);
    series_.fixtures =
        cycle * arguments.number("--repeat", 1, 1'000'000'000).value_or(test_ ? kMostTestFixtures / cycle : 1);
    if (named_ == 2) {
      const rating::HeadToHead head_to_head(table_.legs, opponents_.size(), test_);
      comparison_ = BotComparison{head_to_head, table_.measure, bots_.names, opponents_};
    }
    if (arguments.has("--export")) expect_export(game_);
    for (const char* option : {"--log", "--export"}) refuse_to_overwrite(arguments, option);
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
  // The bots that are named fill the table, except that opponents, or a table's size that is set, make it a full one.
  games::TableShape chosen_table() {
    const bool is_compared = test_ || arguments_.has("--against");
    if (is_compared && named_ != 2) throw UsageError(Message{"cli.match.not_two", {{"named", named_}}});
    const auto sets_seats = [&](const std::string& text) { return text.starts_with(game_.seats_setting + '='); };
    const bool has_set_seats = std::ranges::any_of(arguments_.texts("--set"), sets_seats);
    const std::size_t full = game_.table(settings_).entrants;
    const bool is_full = arguments_.has("--against") || (is_compared && has_set_seats);
    series_.table = table_for(game_, settings_, is_full ? std::max<std::size_t>(full, 2) : named_);
    games::TableShape table = game_.table(series_.table.rules);
    if (game_.judged && has_set_seats && full != table.entrants)
      throw UsageError(Message{"cli.match.seats_set", {{"key", game_.seats_setting}}});
    if (const auto seats = static_cast<std::int64_t>(table.entrants); named_ != seats && !is_compared) {
      throw UsageError(Message{game_.seats_setting.empty() ? "cli.match.seats"
                               : named_ < seats            ? "cli.match.least_seats"
                                                           : "cli.match.most_seats",
                               {{"game", game_.name}, {"seats", seats}, {"named", named_}}});
    }
    return table;
  }

  void play() {
    ProgressBar progress("fixtures");
    std::int64_t done = 0;
    const auto take = [&](const FixtureRecord& record) {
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
    const std::vector<Bot> bots = bots_.build(machine_, game_, settings_);
    series_.lineups =
        opponents_.empty()
            ? std::vector<std::vector<Bot>>{bots}
            : lineups_against(bots[0], bots[1], {bots.end() - std::ssize(opponents_), bots.end()}, table_.entrants);
  }

  void add(const FixtureRecord& record) {
    if (log_) log_->add(game_, record);
    if (comparison_) comparison_->head_to_head.add(record);
    win_rates_.add(game_, record);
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
        auto& crash = crashes_[std::ranges::find(bots_.names, bot.name) - bots_.names.begin()];
        if (!crash) crash = {games::input_of(game_, match, place), bot.seed};
      }
    }
  }

  // Runs a bot again on the input of its first crash. The result is empty if it never crashed or has no source.
  std::vector<Message> explain_crash(std::size_t bot) {
    const std::optional<Crash>& crash = crashes_[bot];
    if (!crash || bots_.uploads[bot].content.empty()) return {};
    return admission::Builder(machine_.programs, machine_.protection, game_)
        .explain_crash(bots_.uploads[bot], crash->input, series_.table.limits, crash->seed);
  }

  void print_as_json() {
    Json head = {
        {"game", game_.name}, {"bots", bots_.names}, {"points", summary_.points()}, {"crash_reports", Json::array()}};
    for (std::size_t i = 0; i < bots_.names.size(); ++i) {
      const std::vector<Message> explanation = explain_crash(i);
      head["crash_reports"].push_back(explanation.empty() ? Json() : Json(text_of(explanation)));
    }
    if (comparison_) head.update(comparison_->json());
    if (!win_rates_.empty()) head["win_rates"] = win_rates_.json();
    std::string text = dump(head);
    text.pop_back();
    print_raw(text + R"(,"matches":[)" + '\n');
    json_results_.source().copy_to(print_raw);
    print_raw("]}\n");
  }

  void print_as_text() {
    summary_.print(game_);
    if (!opponents_.empty() && table_.entrants > 2)
      print(say_line("cli.match.full_table", {{"seats", static_cast<std::int64_t>(table_.entrants)}}));
    if (!win_rates_.empty()) win_rates_.print();
    for (std::size_t i = 0; i < bots_.names.size(); ++i) {
      flush_output();
      const std::vector<Message> explanation = explain_crash(i);
      if (!explanation.empty())
        print('\n' +
              say_line("cli.match.first_crash", {{"name", bots_.names[i]}, {"explanation", say_all(explanation)}}));
    }
    if (comparison_) print('\n' + comparison_->words());
  }

  const Arguments& arguments_;
  const games::Game& game_;
  LocalMachine machine_;
  Settings settings_;
  std::optional<rating::SequentialTest> test_;
  std::int64_t named_;  // how many of the bots are not from --against
  referee::FixtureSeries series_;
  games::TableShape table_;
  NamedBots bots_;
  std::vector<std::string> opponents_;  // the last of the bots' names
  std::optional<LogFile> log_;
  Descriptor export_;
  MatchSummary summary_;
  WinRates win_rates_;
  Spool json_results_;                         // the results for --json, which are printed after the totals
  std::vector<std::optional<Crash>> crashes_;  // each bot's first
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
