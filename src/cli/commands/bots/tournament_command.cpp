// `liga tournament` ranks many bots with no league, and chooses its fixtures as a ladder does.
#include <nlohmann/json.hpp>

#include "arguments/game_choice.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/ladder/chosen_fixtures.hpp"
#include "liga/league/leagues/settings.hpp"
#include "liga/rating/fixture_totals.hpp"
#include "liga/rating/lineup_choice.hpp"
#include "liga/rating/table.hpp"
#include "liga/referee/fixture_series.hpp"
#include "output/league_output.hpp"

namespace liga::cli {
namespace {

constexpr std::int64_t kMostTournamentBots = 500;
// Leaders that beat each other in a circle never become clear, so each is chosen at most about this often.
constexpr std::int64_t kMostFixturesForWinner = 1000;
constexpr std::size_t kSmallestBatch = 16;

rating::ChoiceGoal chosen_goal(const Arguments& arguments, const games::Game& game, std::int64_t bots) {
  arguments.expect_at_most_one({"--repeat", "--until-clear"});
  rating::ChoiceGoal goal = league::ladder_goal(Settings::of(league::setting_definitions(game)), bots);
  if (arguments.has("--until-clear"))
    return {rating::ChoiceGoal::Kind::clear_winner, kMostFixturesForWinner / (bots - 1), goal.margin};
  goal.repeat = arguments.number("--repeat", 1, league::kMostRepeat).value_or(goal.repeat);
  return goal;
}

// The results so far. The bots are numbered in the order in which they were typed, and that number is their entrant's
// id.
class Tournament {
 public:
  Tournament(const std::vector<std::string>& names, const games::TableShape& table, rating::Matchmaking meetings)
      : state_{.seats = table.entrants, .legs = table.legs}, meetings_(meetings) {
    for (const std::string& name : names) rows_.push_back({EntrantId{std::ssize(rows_)}, name});
    fit();
  }

  [[nodiscard]] const rating::FieldState& state() const { return state_; }
  [[nodiscard]] std::int64_t fixtures() const { return fixtures_; }
  void fit() { state_.strengths = rating::fit_strengths(rows_.size(), rows_.size(), state_.played, meetings_); }

  void add(const rating::Lineup& players, const FixtureRecord& record) {
    FixtureResults results;
    for (const std::size_t player : players) results.seats.push_back({rows_[player].entrant});
    for (const Match& match : record) {
      FixtureResults::Leg& leg = results.legs.emplace_back(FixtureResults::Leg{match.result.sandboxed()});
      for (const BotResult& bot : match.result.bots) {
        leg.faulted[leg.placings.size()] = bot.fault.has_value();
        leg.placings.push_back(bot.placing);
      }
    }
    const FixtureTotals totals = rating::totals_of(results, SeatSet().set(), rating::TableSize::larger);
    for (std::size_t seat = 0; seat < players.size(); ++seat)
      rating::add(rows_[players[seat]], totals.entrants[seat].row);
    const auto [group, is_new] = groups_.try_emplace({players, totals.outcome.halves}, state_.played.size());
    if (is_new) state_.played.push_back({players, totals.outcome.halves, totals.outcome.legs, 0});
    ++state_.played[group->second].fixtures;
    ++fixtures_;
  }

  [[nodiscard]] league::RatedTable table() const {
    league::RankedTable table{rows_, league::RankedTable::Order::rating};
    auto ratings = std::make_shared<league::Ratings>(table, state_.strengths);
    rating::rank_by_average(table.rows,
                            [](const std::vector<EntrantId>& level) { return std::vector<Points>(level.size()); });
    return league::with_ratings(std::move(table), std::move(ratings));
  }

 private:
  rating::FieldState state_;
  rating::Matchmaking meetings_;
  std::vector<Standing> rows_;
  std::map<std::pair<rating::Lineup, std::vector<std::int64_t>>, std::size_t> groups_;  // places in state_.played
  std::int64_t fixtures_ = 0;
};

// `batch` has the table and the secret of the whole tournament.
void play_batches(Tournament& tournament, const rating::ChoiceGoal& goal, const std::vector<Bot>& bots,
                  FixturePlayer& slots, referee::FixtureSeries batch) {
  const SecretKey secret = batch.secret;
  for (ProgressBar progress("fixtures");; tournament.fit()) {
    // A batch grows with what has been played, so that little of the time goes to fitting or to idle slots.
    const std::size_t wanted = std::max<std::size_t>(kSmallestBatch, tournament.fixtures() / 16);
    const std::vector<rating::Lineup> tables = choose_lineups(tournament.state(), goal, wanted);
    if (tables.empty()) break;
    batch.lineups.assign(tables.size(), {});
    for (std::size_t i = 0; i < tables.size(); ++i) {
      for (const std::size_t player : tables[i]) batch.lineups[i].push_back(bots[player]);
    }
    batch.fixtures = std::ssize(tables);
    batch.secret = secret.for_fixture(tournament.fixtures());
    auto next = tables.begin();
    const auto take = [&](const FixtureRecord& record) {
      tournament.add(*next++, record);
      return true;
    };
    referee::play_series(slots, batch, take, [&] { progress.show_count(tournament.fixtures()); });
  }
}

void print_tournament(const Arguments& arguments, const Tournament& tournament) {
  const league::RatedTable table = tournament.table();
  const bool is_clear = rating::is_winner_clear(tournament.state().strengths);
  if (arguments.has("--json")) {
    Json object = league::json_of(table);
    object.update({{"fixtures", tournament.fixtures()}, {"clear", is_clear}});
    return print_json(object);
  }
  print_standings(table);
  print(say_line(is_clear                         ? "cli.tournament.clear"
                 : arguments.has("--until-clear") ? "cli.tournament.level"
                                                  : "cli.tournament.unclear",
                 {{"name", table.rows.front().name}, {"count", tournament.fixtures()}}));
}

ExitStatus play_tournament(const Arguments& arguments) {
  const games::Game& game = chosen_game(arguments);
  const Settings settings = chosen_play_settings(arguments, game);
  const std::int64_t count = std::ssize(arguments.texts("BOT"));
  if (const std::int64_t fewest = std::max<std::int64_t>(game.fewest_entrants(settings), 2);
      count < fewest || count > kMostTournamentBots)
    throw UsageError(
        Message{"cli.tournament.count", {{"fewest", fewest}, {"most", kMostTournamentBots}, {"named", count}}});
  const rating::ChoiceGoal goal = chosen_goal(arguments, game, count);
  LocalMachine machine(arguments);
  NamedBots named(arguments.texts("BOT"), game);
  referee::FixtureSeries batch{
      table_for(game, settings, std::clamp<std::int64_t>(league::seats_in(game, settings), 2, count))};
  const games::TableShape shape = game.table(batch.table.rules);
  if (shape.entrants < 2) throw UsageError(Message{"league.no_rival", {{"setting", game.seats_setting}}});
  const std::vector<Bot> bots = named.build(machine, game, settings);

  const bool is_even = goal.kind == rating::ChoiceGoal::Kind::even_play;
  Tournament tournament(named.names, shape, is_even ? rating::Matchmaking::even : rating::Matchmaking::chosen);
  const auto seed = arguments.text("--seed");
  batch.secret = seed ? SecretKey::from_seed(*seed) : SecretKey::random();
  try {
    play_batches(tournament, goal, bots, machine.slots, batch);
  } catch (const Interrupted&) {
    tournament.fit();
    if (!arguments.has("--json") && tournament.fixtures() > 0) print_standings(tournament.table());
    flush_output();
    throw;
  }
  print_tournament(arguments, tournament);
  return ExitStatus::done;
}

}  // namespace

void add_tournament_command(CommandList& commands) {
  const CommandDefiner define{commands, {kSetOption, kJobsOption, kSandboxOption, kDataOption, kJsonOption}};
  define("tournament", play_tournament, "cli.help.tournament",
         "mybot.cpp house:fox house:counter house:timid --until-clear")
      .takes({{"BOT...", kBotArgument.help}, game_option()})
      .takes("--repeat N", "cli.help.tournament.repeat")
      .takes("--until-clear", "cli.help.tournament.until_clear")
      .takes("--seed TEXT", "cli.help.match.seed");
}

}  // namespace liga::cli
