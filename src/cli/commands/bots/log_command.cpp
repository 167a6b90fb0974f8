#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "arguments/game_choice.hpp"
#include "commands/bots/log_reading.hpp"
#include "commands/commands.hpp"
#include "liga/admission/builder.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/games/replay.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "output/game_output.hpp"
#include "output/match_report.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

games::DealRange chosen_deals(const Arguments& arguments) {
  const auto text = arguments.text("--deals");
  if (!text) return {};
  const std::size_t dash = text->find('-');
  const std::array<std::string, 2> ends = {text->substr(0, dash),
                                           dash == std::string::npos ? *text : text->substr(dash + 1)};
  const auto number = [](std::string_view word, int otherwise) {
    const auto value = trim(word).empty() ? otherwise : parse_integer(trim(word)).value_or(0);
    return static_cast<int>(std::min<std::int64_t>(value, games::DealRange().last));
  };
  const games::DealRange range{number(ends.front(), 1), number(ends.back(), games::DealRange().last)};
  if (!text->empty() && range.first >= 1 && range.first <= range.last) return range;
  throw UsageError(Message{"cli.log.deals_form", {{"typed", excerpt(*text)}}});
}

std::size_t bot_named(const Match& match, const std::string& name) {
  const std::vector<BotResult>& bots = match.result.bots;
  auto found = std::ranges::find(bots, name, &BotResult::name);
  for (const std::string& spelling : {name, fs::path(name).stem().string(), std::string(games::kHousePrefix) + name}) {
    if (found == bots.end())
      found = std::ranges::find(bots, name_key(spelling), [](const BotResult& bot) { return name_key(bot.name); });
  }
  if (found == bots.end()) throw UsageError(no_such("bot in this match called", name, names_in(match.result)));
  return found - bots.begin();
}

void print_json_lines(const games::Game& game, const Match& match, games::DealRange range) {
  // The log's header is line 0, so a deal's line has the deal's own number. The result follows the last deal.
  std::int64_t number = 0;
  games::write_single_log(game, match, [&](std::string_view lines) {
    for (std::size_t end = 0; (end = lines.find('\n')) != std::string_view::npos; ++number) {
      const std::string_view line = lines.substr(0, end + 1);
      if (!line.starts_with(R"({"type":"deal")") || (number >= range.first && number <= range.last)) print_raw(line);
      lines.remove_prefix(line.size());
    }
  });
}

void print_input(const Arguments& arguments, const games::Game& game, const Match& match, std::size_t bot) {
  const auto seat = arguments.number("--seat", 0);
  print_raw(games::input_of(game, match, bot, seat));
  if (const auto own = game.table(match.rules).seats_of(bot); !seat && own.size() > 1) {
    warn({"cli.log.several_seats", {{"seats", fmt::to_string(fmt::join(own, ", "))}}});
  }
}

// Running a crashed bot again is slow, so it is done through this function only if a report is printed.
using ExplainCrashes = std::function<std::vector<std::vector<Message>>()>;

void show_match(const Arguments& arguments, const std::string& title, const Match& match,
                const ExplainCrashes& explain_crashes) {
  const games::Game& game = known_games().of(match.game);
  const games::DealRange range = chosen_deals(arguments);
  if (const auto name = arguments.text("--input")) return print_input(arguments, game, match, bot_named(match, *name));
  if (arguments.has("--export")) {
    expect_export(game);
    return (output_is_terminal() ? print : print_raw)(games::judged::export_of(game, match));
  }
  if (const auto name = arguments.text("--stderr")) {
    return (output_is_terminal() ? print : print_raw)(match.standard_error[bot_named(match, *name)]);
  }
  // The deal in which a bot faulted comes after the completed deals, and may be asked for too.
  if (range.first > match.result.deals + 1) {
    throw UsageError(Message{"cli.log.deals_range", {{"last", std::max(match.result.deals, 1)}}});
  }
  if (arguments.has("--json")) return print_json_lines(game, match, range);
  print_match_report(title, game, match, range, explain_crashes());
}

std::vector<std::vector<Message>> explain_crashes(const Arguments& arguments, league::Database& database,
                                                  const StoredMatch& stored) {
  const Match& match = stored.match;
  const games::Game& game = known_games().of(match.game);
  std::vector<std::vector<Message>> explanations(match.result.bots.size());
  for (std::size_t i = 0; i < explanations.size(); ++i) {
    const auto& fault = match.result.bots[i].fault;
    if (!fault || fault->kind != FaultKind::crash) continue;
    try {
      const referee::ProgramCache programs;
      explanations[i] =
          admission::Builder(programs, chosen_protection(arguments), game)
              .explain_crash(
                  league::upload_of(database, league::submission_by_id(database, stored.listed.seats[i].submission)),
                  games::input_of(game, match, i),
                  Limits::from(league::series_by_id(database, stored.listed.series).settings),
                  match.result.bots[i].seed);
    } catch (const Error& error) {
      warn({"cli.log.no_rerun", {{"cause", message_of(error)}}});
    }
  }
  return explanations;
}

void show_stored(const Arguments& arguments, MatchId id) {
  if (arguments.has("--match")) throw UsageError(Message{"cli.log.match_of_file"});
  DataDirectory data = open_data(arguments, DataDirectory::For::reading);
  const auto stored = league::find_match(data.database(), id);
  if (!stored)
    throw UsageError(
        Message{"cli.log.no_match", {{"match", arguments.required("MATCH")}, {"path", data.path().string()}}});
  if (stored->pruned) throw Refusal(Message{"cli.log.pruned", {{"match", number_of(id)}}});
  const ListedMatch& listed = stored->listed;
  const std::string series =
      say_word("series", name_of(listed.kind)) + (listed.round ? fmt::format(" {}", *listed.round) : "");
  show_match(arguments, say("cli.log.stored_title", {{"match", number_of(id)}, {"series", series}}), stored->match,
             [&] { return explain_crashes(arguments, data.database(), *stored); });
}

void show_logged(const Arguments& arguments, const std::string& path) {
  const std::int64_t wanted = arguments.number("--match", 1).value_or(1);
  std::int64_t seen = 0;
  read_log_file(path, [&](games::LoggedMatch& logged) {
    if (++seen < wanted) return true;
    load_logged_game(arguments, logged.match.game);
    try {
      decode_deals(known_games(), logged);
    } catch (const games::BadDeal& error) {
      throw Refusal(Message{"cli.log.bad_deal",
                            {{"file", path}, {"match", seen}, {"deal", error.deal()}, {"cause", message_of(error)}}});
    }
    show_match(arguments, say("cli.log.logged_title", {{"match", seen}, {"file", path}}), logged.match,
               [] { return std::vector<std::vector<Message>>(); });
    return false;
  });
  if (seen < wanted) throw UsageError(Message{"cli.log.match_range", {{"last", seen}, {"file", path}}});
}

ExitStatus show_log(const Arguments& arguments) {
  arguments.expect_at_most_one({"--input", "--stderr", "--export", "--json"});
  arguments.expect_at_most_one({"--input", "--stderr", "--export", "--deals"});
  if (arguments.has("--seat") && !arguments.has("--input")) throw UsageError(Message{"cli.log.lone_seat"});
  const std::string& match = arguments.required("MATCH");
  const auto id = as_match_id(match);
  id ? show_stored(arguments, *id) : show_logged(arguments, match);
  return ExitStatus::done;
}

}  // namespace

void add_log_command(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption}};
  define("log", show_log, "cli.help.log", "17 --deals 990-\ngames.jsonl --match 2 --input mybot | ./mybot")
      .takes("MATCH", "cli.help.log.match")
      .takes("--match N", "cli.help.log.match_in_file")
      .takes("--deals A-B", "cli.help.log.deals")
      .takes("--input NAME", "cli.help.log.input")
      .takes("--seat N", "cli.help.log.seat")
      .takes("--stderr NAME", "cli.help.log.stderr")
      .takes("--export", "cli.help.log.export")
      .takes("--game PATH", "cli.help.log.game")
      .takes("--json", "cli.help.log.json");
}

}  // namespace liga::cli
