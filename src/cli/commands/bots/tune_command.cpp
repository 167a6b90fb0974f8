// `liga tune` looks for good values of a bot's parameters, and then tests them against those that it started from.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "arguments/game_choice.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/bots/tuned_parameter.hpp"
#include "commands/commands.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/rating/tuner.hpp"
#include "liga/referee/fixture_series.hpp"
#include "output/bot_comparison.hpp"

namespace liga::cli {
namespace {

constexpr std::int64_t kUsualTuningFixtures = 2000;
constexpr std::int64_t kMostTuningFixtures = 1'000'000;
constexpr std::int64_t kMostTunedParameters = 100;
// This many steps are played at once from one point, or a hundredth of the steps if that is more.
constexpr std::int64_t kFewestStepsAtOnce = 4;

std::vector<TunedParameter> chosen_parameters(const Arguments& arguments) {
  std::vector<TunedParameter> all;
  for (const std::string& typed : arguments.texts("--param")) {
    TunedParameter parameter = TunedParameter::parse(typed);
    if (parameter.name == sandbox::kSeedVariable) throw UsageError(Message{"cli.tune.seed"});
    if (std::ranges::count(all, parameter.name, &TunedParameter::name) != 0)
      throw UsageError(Message{"cli.parameter.twice", {{"name", parameter.name}}});
    all.push_back(std::move(parameter));
  }
  if (std::ssize(all) > kMostTunedParameters)
    throw UsageError(Message{"cli.tune.many", {{"most", kMostTunedParameters}}});
  return all;
}

std::vector<std::string> bot_and_opponents(const Arguments& arguments) {
  std::vector<std::string> bots = arguments.texts("--against");
  bots.insert(bots.begin(), arguments.required("BOT"));
  return bots;
}

// Returns the share of its meetings with the other seats that the first bot won.
double share_of_first(const FixtureRecord& record) {
  const std::size_t rivals = record.front().result.bots.size() - 1;
  return static_cast<double>(rating::halves_of_first(record)) / static_cast<double>(2 * rivals * record.size());
}

// One run of `liga tune`. Its progress is kept in the cache, under a name made from all that it depends on.
class TuneCommand {
 public:
  explicit TuneCommand(const Arguments& arguments)
      : arguments_(arguments),
        game_(chosen_game(arguments)),
        settings_(chosen_play_settings(arguments, game_)),
        parameters_(chosen_parameters(arguments)),
        fixtures_(arguments.number("--fixtures", 2, kMostTuningFixtures).value_or(kUsualTuningFixtures)),
        machine_(arguments),
        table_(table_for(game_, settings_, std::max<std::size_t>(game_.table(settings_).entrants, 2))),
        shape_(game_.table(table_.rules)) {
    if (shape_.entrants < 2) throw UsageError(Message{"league.no_rival", {{"setting", game_.seats_setting}}});
    for (const TunedParameter& parameter : parameters_) start_.push_back(parameter.start_share());
    NamedBots named(bot_and_opponents(arguments), game_);
    admission::Upload tuned = named.uploads.front();
    tuned.parameters = values_at(start_);
    warn_of_unknown_parameters(tuned, machine_.protection);
    opponents_ = named.build(machine_, game_, settings_);
    program_ = opponents_.front().program;
    opponents_.erase(opponents_.begin());
    // At a larger table the two points cannot play each other alone, so both play the start.
    if (opponents_.empty() && shape_.entrants > 2) opponents_ = {bot_at(start_, say("cli.tune.start"))};
    fixtures_per_step_ = opponents_.empty() ? 1 : 2;
  }

  ExitStatus run() {
    const auto seed = arguments_.text("--seed");
    secret_ = seed ? SecretKey::from_seed(*seed) : SecretKey::random();
    tuner_ = {start_, fixtures_ / fixtures_per_step_, std::hash<std::string>()(secret_.hex())};
    if (!arguments_.has("--afresh")) resume();
    try {
      tune();
      print_outcome(test());
    } catch (const Interrupted&) {
      warn({"cli.tune.stopped", {{"values", values_in_words(tuner_.best())}}});
      throw;
    }
    std::error_code ignored;
    fs::remove(progress_file(), ignored);
    return ExitStatus::done;
  }

 private:
  [[nodiscard]] referee::Parameters values_at(const std::vector<double>& point, double dither = 0.5) const {
    referee::Parameters values;
    for (std::size_t i = 0; i < point.size(); ++i)
      values[parameters_[i].name] = parameters_[i].text_at(point[i], dither);
    return values;
  }

  [[nodiscard]] Bot bot_at(const std::vector<double>& point, std::string name, double dither = 0.5) const {
    return {std::move(name), referee::with_parameters(program_, values_at(point, dither))};
  }

  [[nodiscard]] std::string values_in_words(const std::vector<double>& point) const {
    std::vector<std::string> values;
    for (std::size_t i = 0; i < point.size(); ++i)
      values.push_back(parameters_[i].name + '=' + parameters_[i].text_at(point[i]));
    return join(values, ",");
  }

  [[nodiscard]] fs::path progress_file() const {
    Json run = {program_.hex(),
                game_.name,
                game_.version.value_or(Digest()).hex(),
                json_of(settings_),
                fixtures_,
                arguments_.texts("--param"),
                arguments_.texts("--seed")};
    for (const Bot& opponent : opponents_) run.push_back(opponent.program.hex());
    return machine_.programs.root() / "tuning" / Digest::of(dump(run)).hex();
  }

  void resume() {
    const Json saved = Json::parse(try_read_file(progress_file()).value_or(""), nullptr, false);
    if (saved.is_discarded()) return;
    secret_ = {from_hex(saved.at("secret").get<std::string>()).value_or(secret_.bytes)};
    tuner_ = {saved.at("point"), tuner_.steps, saved.at("seed"), saved.at("done"), saved.at("late_sum")};
    warn({"cli.tune.resumed", {{"done", tuner_.done * fixtures_per_step_}, {"total", fixtures_}}});
  }

  void save() const {
    make_folders(progress_file().parent_path());
    replace_file(progress_file(), dump({{"secret", secret_.hex()},
                                        {"point", tuner_.point},
                                        {"seed", tuner_.seed},
                                        {"done", tuner_.done},
                                        {"late_sum", tuner_.late_sum}}));
  }

  // Returns the one or two lineups in which a step's two points are tried.
  [[nodiscard]] std::vector<std::vector<Bot>> lineups_of(std::int64_t step) const {
    const rating::Tuner::PointPair points = tuner_.points_at(step);
    // Multiples of the golden ratio spread evenly, so a whole number is on average what the point says.
    const double dither = std::fmod(static_cast<double>(step + 1) * std::numbers::phi, 1);
    const Bot first = bot_at(points.first, "first", dither);
    const Bot second = bot_at(points.second, "second", dither);
    if (opponents_.empty()) return {{first, second}};
    const std::vector<std::vector<Bot>> all = lineups_against(first, second, opponents_, shape_.entrants);
    const std::size_t next = 2 * (step % opponents_.size());
    return {all[next], all[next + 1]};
  }

  void tune() {
    ProgressBar progress("fixtures");
    while (tuner_.done < tuner_.steps) {
      const std::int64_t steps = std::min(std::max(kFewestStepsAtOnce, tuner_.steps / 100), tuner_.steps - tuner_.done);
      referee::FixtureSeries batch{
          table_, {}, secret_.for_fixture(tuner_.done + 1), steps * fixtures_per_step_, fixtures_per_step_};
      for (std::int64_t step = tuner_.done; step < tuner_.done + steps; ++step)
        std::ranges::move(lineups_of(step), std::back_inserter(batch.lineups));
      std::vector<double> shares;
      const auto take = [&](const FixtureRecord& record) {
        shares.push_back(share_of_first(record));
        note_fault(record);
        return true;
      };
      referee::play_series(machine_.slots, batch, take, [&] {
        progress.show(tuner_.done * fixtures_per_step_ + std::ssize(shares), fixtures_, values_in_words(tuner_.best()));
      });
      for (std::size_t i = 0; i < shares.size(); i += fixtures_per_step_)
        tuner_.learn(shares[i] - (opponents_.empty() ? 1 - shares[i] : shares[i + 1]));
      save();
    }
  }

  void note_fault(const FixtureRecord& record) {
    for (const Match& match : record) {
      const std::optional<Fault>& fault = match.result.bots.front().fault;
      if (fault && faults_++ == 0) first_fault_ = fault->message;
    }
  }

  // The cards are new ones, since the tuned values may only suit those that they were found on.
  BotComparison test() {
    const Bot tuned = bot_at(tuner_.best(), say("cli.tune.tuned"));
    const Bot start = bot_at(start_, say("cli.tune.start"));
    const std::int64_t cycle = opponents_.empty() ? 1 : 2 * std::ssize(opponents_);
    referee::FixtureSeries series{table_,
                                  {{tuned, start}},
                                  secret_.for_fixture(0),
                                  std::max<std::int64_t>(fixtures_ / cycle, 1) * cycle,
                                  fixtures_per_step_};
    if (!opponents_.empty()) series.lineups = lineups_against(tuned, start, opponents_, shape_.entrants);
    BotComparison comparison{rating::HeadToHead(shape_.legs, opponents_.size(), rating::SequentialTest()),
                             shape_.measure,
                             {tuned.name, start.name},
                             names_of(opponents_),
                             "cli.tune.undecided"};
    ProgressBar progress("fixtures");
    const auto take = [&](const FixtureRecord& record) {
      comparison.head_to_head.add(record);
      return !comparison.head_to_head.finding().is_final;
    };
    referee::play_series(machine_.slots, series, take, [&] {
      progress.show_between(say_word("answer", "no"), comparison.between_bounds(), say_word("answer", "yes"),
                            comparison.progress());
    });
    return comparison;
  }

  void print_outcome(const BotComparison& comparison) const {
    if (faults_ > 0) warn({"cli.tune.faults", {{"count", faults_}, {"fault", first_fault_}}});
    if (tuner_.point == start_ && faults_ == 0) warn({"cli.tune.no_effect"});
    Json values = Json::object();
    const std::vector<double> best = tuner_.best();
    for (std::size_t i = 0; i < best.size(); ++i)
      values[parameters_[i].name] = parse_json(parameters_[i].text_at(best[i]));
    print_result(
        arguments_,
        {{"params", std::move(values)}, {"fixtures", tuner_.done * fixtures_per_step_}, {"test", comparison.json()}},
        say_line("cli.tune.found", {{"values", values_in_words(best)}, {"start", values_in_words(start_)}}) + '\n' +
            comparison.words());
  }

  const Arguments& arguments_;
  const games::Game& game_;
  Settings settings_;
  std::vector<TunedParameter> parameters_;
  std::int64_t fixtures_;
  LocalMachine machine_;
  Fixture table_;
  games::TableShape shape_;
  Digest program_;
  std::vector<Bot> opponents_;
  std::vector<double> start_;
  std::int64_t fixtures_per_step_ = 1;
  SecretKey secret_;
  rating::Tuner tuner_;
  std::int64_t faults_ = 0;
  Message first_fault_ = verbatim("");
};

ExitStatus tune_bot(const Arguments& arguments) { return TuneCommand(arguments).run(); }

}  // namespace

void add_tune_command(CommandList& commands) {
  const CommandDefiner define{commands, {kSetOption, kJobsOption, kSandboxOption, kDataOption, kJsonOption}};
  define("tune", tune_bot, "cli.help.tune", "mybot.cpp --param BLUFF=0.1:0..1 RAISE=3:1..10 --against house:fox")
      .takes({kBotArgument, {"--param NAME=START:LOW..HIGH...", "cli.help.tune.param", true}, game_option()})
      .takes("--against BOT...", "cli.help.tune.against")
      .takes("--fixtures N", "cli.help.tune.fixtures")
      .takes("--afresh", "cli.help.tune.afresh")
      .takes("--seed TEXT", "cli.help.match.seed");
}

}  // namespace liga::cli
