#include "liga/league/exports/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "liga/core/csv.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"

namespace liga::league {

std::string csv_start(std::string_view sample) {
  return std::ranges::any_of(sample, [](char byte) { return static_cast<unsigned char>(byte) > 127; }) ? "\xEF\xBB\xBF"
                                                                                                       : "";
}

std::string with_semicolons(std::string_view csv) {
  std::string text;
  read_csv(csv, ',', StrayQuotes::keep, [&](std::int64_t /*number*/, std::vector<std::string> cells) {
    for (std::string& cell : cells) {
      // Half points are the only fractions.
      const bool is_half = cell.ends_with(".5") && parse_integer(cell.substr(0, cell.size() - 2));
      cell = is_half ? replace_all(cell, ".", ",") : csv_cell(cell);
    }
    text += join(cells, ";") + "\r\n";
  });
  return text;
}

std::string csv_of(const RatedTable& table) {
  std::string text =
      "rank,name,matches,wins,draws,losses,points,difference,faults,unsandboxed,rating,rating_error,best_rank,worst_"
      "rank\r\n";
  for (const Standing& row : table.rows) {
    // Ratings are rounded to whole numbers, since a spreadsheet's decimal mark depends on its language.
    const rating::Rating rating = table.ratings->of(row.entrant);
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", row.rank, csv_text(row.name), row.matches,
                        row.wins, row.draws, row.losses, row.points, row.difference, row.faults, row.unsandboxed,
                        std::llround(rating.elo), rating.rounded_error(), rating.best_rank, rating.worst_rank);
  }
  return csv_start(text) + text;
}

std::string csv_header_of_matches(Database& database, LeagueId league) {
  std::string names;
  for (const Entrant& entrant : store::entrants(database, league)) names += entrant.name;
  return csv_start(names) +
         "id,kind,round,fixture,leg,played_at,deals,sandbox,name,opponents,score,points,finish,time_used_us,fault\r\n";
}

std::string csv_of(const ListedMatch& match) {
  const Result& result = match.result;
  std::string text;
  for (const BotResult& bot : result.bots) {
    std::vector<std::string> opponents;
    for (const BotResult& other : result.bots) {
      if (&other != &bot) opponents.push_back(other.name);
    }
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", number_of(match.id), name_of(match.kind),
                        match.round ? std::to_string(*match.round) : "", result.fixture, result.leg,
                        iso_time(match.played_at), result.deals, result.sandboxed ? "on" : "off", csv_text(bot.name),
                        csv_text(join(opponents, " / ")), bot.placing.score, bot.placing.points,
                        name_of(bot.placing.finish), bot.resource_use.charged.count(),
                        bot.fault ? name_of(bot.fault->kind) : "");
  }
  return text;
}

}  // namespace liga::league
