#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "arguments/options.hpp"
#include "commands/bots/named_bots.hpp"
#include "commands/commands.hpp"
#include "liga/admission/builder.hpp"
#include "liga/coach/coach.hpp"
#include "liga/coach/master.hpp"
#include "liga/coach/solver.hpp"
#include "liga/core/message.hpp"
#include "liga/core/signals.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

constexpr int kSolverAmounts = 100;  // the size of the grid of amounts that the solver bets
constexpr int kIterationsBetweenChecks = 200;

// Draws one bar for every two hands. The scale is logarithmic, from the stake to the stack.
std::string sparkline(const std::vector<coach::TypicalAmounts>& habits, double coach::TypicalAmounts::*amount,
                      coach::StackDepth depth) {
  constexpr std::array<std::string_view, 8> kBlocks = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double range = std::log(std::max(1.0 * depth.cap / depth.stake, 2.0));
  std::string line;
  for (std::size_t i = 0; i < habits.size(); i += 2) {
    const double height = std::log(habits[i].*amount * habits[i + 1].*amount / depth.stake / depth.stake) / 2 / range;
    line += kBlocks[std::clamp<std::size_t>(std::lround(std::max(height, 0.0) * 7 + 0.3), 0, 7)];
  }
  return line;
}

void print_coaching(const std::string& bot, const coach::Assessment& report) {
  const std::string margin = report.varies ? say_number(fmt::format(" ± {:.3f}", report.error)) : "";
  print(say_line("cli.coach.figure", {{"bot", bot},
                                      {"figure", fmt::format("{:.3f}", report.exploitability)},
                                      {"margin", margin},
                                      {"chips", report.depth.cap},
                                      {"stake", report.depth.stake}}));
  print(say_line(report.varies ? "coach.sampled" : "coach.exact", {{"answers", report.answers}}) + '\n');
  if (report.leaks.empty()) print(say_line("coach.no_leak"));
  for (std::size_t i = 0; i < report.leaks.size(); ++i) {
    const coach::Leak& leak = report.leaks[i];
    print(fmt::format("{}. {}\n   {}\n", i + 1, leak.habit(report.depth, terminal_locale()),
                      leak.tip.text(terminal_locale())));
  }
  if (!report.leaks.empty()) {
    print('\n' + say_line("cli.coach.find_out", {{"advice", Message{"coach.not_the_field"}}, {"bot", bot}}));
  }

  print("\n");
  for (const auto& [title, amount] : {std::pair("cli.coach.bids", &coach::TypicalAmounts::bid),
                                      {"cli.coach.limits", &coach::TypicalAmounts::limit}}) {
    print(fmt::format("{:7} {:6} {}\n        master {}\n", say(title), say("cli.coach.yours"),
                      sparkline(report.own, amount, report.depth), sparkline(report.master, amount, report.depth)));
  }
  print(fmt::format("{:15}{:25}{:28}{}\n", "", '|' + say("cli.coach.nothing"), '|' + say("cli.coach.pair"),
                    '|' + say("cli.coach.best")));
  print(say_line("cli.coach.legend",
                 {{"least", report.depth.stake}, {"most", report.depth.cap}, {"caveat", Message{"coach.one_deal"}}}));
}

ExitStatus coach_bot(const Arguments& arguments) {
  const games::Game& game = known_games().named(coach::kGame);
  const Settings settings = chosen_play_settings(arguments, game);
  const std::string& bot = arguments.required("BOT");
  const referee::ProgramCache programs;
  const sandbox::Protection protection = chosen_protection(arguments);
  const admission::Upload upload = typed_bot(bot, game);
  warn_of_unknown_parameters(upload, protection);
  const admission::BuildResult built = admission::Builder(programs, protection, game).build(upload);
  if (!built.program) throw Refusal(Message{"cli.cannot_play", {{"bot", bot}, {"reasons", say_all(built.refusal)}}});
  referee::Referee referee(programs, protection);
  const coach::Assessment report = coach::assess(referee, game, *built.program, settings);
  arguments.has("--json") ? print_json(json_of(report)) : print_coaching(bot, report);
  return ExitStatus::done;
}

ExitStatus solve_depth(const Arguments& arguments, coach::StackDepth depth) {
  const std::vector<int> grid = coach::grid_for(depth, kSolverAmounts);
  const std::int64_t most = arguments.number("--iterations", 1, 1'000'000).value_or(10'000);
  const double goal = static_cast<double>(arguments.number("--goal", 0, 1'000'000).value_or(5)) / 1000;
  const auto began = std::chrono::steady_clock::now();
  coach::Solver solver(grid, chosen_jobs(arguments));
  coach::Strategy strategy;
  double exploitability = 0;
  for (ProgressBar progress("iterations");
       solver.iterations() == 0 || (solver.iterations() < most && exploitability > goal);) {
    throw_if_interrupted();
    solver.iterate(static_cast<int>(std::min<std::int64_t>(kIterationsBetweenChecks, most - solver.iterations())));
    strategy = coach::with_limits_spread(solver.strategy(), grid);
    exploitability = std::max(0.0, coach::best_reply(strategy, depth).winnings);
    progress.show(solver.iterations(), most);
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - began;
  if (const auto file = arguments.text("--picture")) write_file(*file, coach::strategy_svg(strategy, depth));
  const Json result = {{"exploitability", rounded(exploitability, 5)},
                       {"iterations", solver.iterations()},
                       {"seconds", rounded(time.count(), 2)},
                       {"amounts", grid}};
  return print_result(arguments, result,
                      say_line("cli.solve.result", {{"iterations", solver.iterations()},
                                                    {"amounts", std::ssize(grid)},
                                                    {"seconds", fmt::format("{:.1f}", time.count())},
                                                    {"figure", fmt::format("{:.4f}", exploitability)}}));
}

ExitStatus solve(const Arguments& arguments) {
  const Settings settings = chosen_play_settings(arguments, known_games().named(coach::kGame));
  const auto depth = coach::StackDepth::of_first_deal(games::blef::Terms::from(settings));
  if (!arguments.has("--master")) return solve_depth(arguments, depth);
  if (const auto file = arguments.text("--picture")) {
    write_file(*file, coach::strategy_svg(coach::master_at(depth), depth));
    return ExitStatus::done;
  }
  ProgressBar progress("depths");
  print_raw(coach::write_master(chosen_jobs(arguments), [&](int done, int total) {
    throw_if_interrupted();
    progress.show(done, total);
  }));
  return ExitStatus::done;
}

}  // namespace

void add_coach_commands(CommandList& commands) {
  const CommandDefiner define{commands, {kSetOption, kJsonOption}};
  define("coach", coach_bot, "cli.help.coach", "mybot.cpp").takes({kBotArgument, kSandboxOption});
  define("solve", solve, "cli.help.solve", "--set chips=100 --set stake=2 --picture solution.svg")
      .takes("--goal N", "cli.help.solve.goal")
      .takes("--iterations N", "cli.help.solve.iterations")
      .takes("--picture FILE", "cli.help.solve.picture")
      .takes("--master", "cli.help.solve.master")
      .takes("--jobs N", "cli.help.solve.jobs");
}

}  // namespace liga::cli
