#pragma once

#include <string>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/model/match_record.hpp"

// Lays out one match for a person to read.
namespace liga::cli {

std::vector<std::string> names_in(const MatchResult& result);
// Returns the bots' scores, such as "1260:740".
std::string score_of(const MatchResult& result);
// Returns a phrase such as "ala: timeout in deal 17".
std::string fault_summary(const games::Game& game, const BotResult& bot, const Fault& fault);
// Returns a line about a bot's mistakes that did not end its match. The text is empty if it made none.
std::string mistakes_in_words(const std::string& name, std::int64_t strikes, std::int64_t misreplies);

// Prints who played, the result, each fault, a chart of the score, and then the deals in `range`. `explanations` is
// either empty or has an entry for each bot, which is printed after that bot's fault.
void print_match_report(const std::string& title, const games::Game& game, const Match& match, games::DealRange range,
                        const std::vector<std::vector<Message>>& explanations);

}  // namespace liga::cli
