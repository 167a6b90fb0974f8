#include "liga/league/exports/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "liga/core/csv.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"

namespace liga::league {

std::string csv_start(std::string_view sample) {
  return std::ranges::any_of(sample, [](char byte) { return static_cast<unsigned char>(byte) > 127; })
             ? std::string(kByteOrderMark)
             : "";
}

std::string with_semicolons(std::string_view csv) {
  std::string text;
  read_csv(csv, ',', StrayQuotes::keep, [&](std::int64_t /*number*/, std::vector<std::string> cells) {
    for (std::string& cell : cells) {
      const std::vector<std::string_view> parts = split(cell, '.');
      const bool is_fraction = parts.size() == 2 && parse_integer(parts[0]) && parse_integer(parts[1]);
      cell = is_fraction ? replace_all(cell, ".", ",") : csv_cell(cell);
    }
    text += join(cells, ";") + "\r\n";
  });
  return text;
}

std::string csv_headings(std::initializer_list<std::string_view> columns, Locale locale) {
  std::vector<std::string> headings;
  for (const std::string_view column : columns) headings.push_back(csv_word("heading", column, locale));
  return join(headings, ",");
}

std::string csv_word(std::string_view column, std::string_view word, Locale locale) {
  const auto found = sentences_of(locale).find(fmt::format("csv.{}.{}", column, word));
  return found == sentences_of(locale).end() ? std::string(word) : found->second;
}

std::string csv_of(const RatedTable& table, Locale locale) {
  std::string text = csv_headings({"rank", "name", "matches", "wins", "draws", "losses", "points", "difference",
                                   "faults", "unsandboxed", "rating", "rating_error", "best_rank", "worst_rank"},
                                  locale) +
                     "\r\n";
  for (const Standing& row : table.rows) {
    // Ratings are rounded to whole numbers, since a spreadsheet's decimal mark depends on its language.
    const rating::Rating rating = table.ratings->of(row.entrant);
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", row.rank, csv_text(row.name), row.matches,
                        row.wins, row.draws, row.losses, row.points, row.difference.text(), row.faults, row.unsandboxed,
                        std::llround(rating.elo), rating.rounded_error(), rating.best_rank, rating.worst_rank);
  }
  return csv_start(text) + text;
}

std::string csv_header_of_matches(Database& database, LeagueId league, Locale locale) {
  std::string names;
  for (const Entrant& entrant : store::entrants(database, league)) names += entrant.name;
  const std::string headings = csv_headings({"id", "kind", "round", "fixture", "leg", "played_at", "deals", "sandbox",
                                             "name", "opponents", "score", "points", "finish", "time_used_us", "fault"},
                                            locale);
  return csv_start(names + headings) + headings + "\r\n";
}

std::string csv_of(const ListedMatch& match, Locale locale) {
  const MatchResult& result = match.result;
  std::string text;
  for (const BotResult& bot : result.bots) {
    std::vector<std::string> opponents;
    for (const BotResult& other : result.bots) {
      if (&other != &bot) opponents.push_back(other.name);
    }
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}\r\n", number_of(match.id),
                        csv_word("kind", name_of(match.kind), locale), match.round ? std::to_string(*match.round) : "",
                        result.fixture, result.leg, iso_time(match.played_at), result.deals,
                        csv_word("sandbox", result.sandboxed() ? "on" : "off", locale), csv_text(bot.name),
                        csv_text(join(opponents, " / ")), bot.placing.score.text(), bot.placing.points,
                        csv_word("finish", name_of(bot.placing.finish), locale), bot.resource_use.charged.count(),
                        bot.fault ? csv_word("fault", name_of(bot.fault->kind), locale) : "");
  }
  return text;
}

}  // namespace liga::league
