#pragma once

#include <string>
#include <vector>

#include "liga/games/rules.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/model/record.hpp"
#include "liga/model/verdict.hpp"

// Results, laid out for a person.
namespace liga::cli {

std::vector<std::string> names_in(const Result& result);
// "1260:740".
std::string score_of(const Result& result);
// "ala: timeout in deal 17".
std::string fault_summary(const BotResult& bot, const Fault& fault);
// A line on what a game forgave a bot, or nothing.
std::string lapses_in_words(const std::string& name, std::int64_t strikes, std::int64_t misreplies);

// Who played, the result, each fault with its `explanations` (by bot), a chart, then the deals in `range`.
void print_report(const std::string& title, const Match& match, games::DealRange range,
                  const std::vector<std::vector<Message>>& explanations);

void print_standings(const league::RatedTable& rated);
// For each pair, the chance that the row is truly stronger than the column.
void print_chances(const league::RatedTable& rated);
// `subject` is what was checked.
void print_verdict(const std::string& subject, const Verdict& verdict);

// How a score went over a match, above and below where it started.
std::string chart_of(const std::vector<std::int64_t>& curve);

}  // namespace liga::cli
