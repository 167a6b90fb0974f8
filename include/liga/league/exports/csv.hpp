#pragma once

#include <string>

#include "liga/league/matches/matches.hpp"
#include "liga/league/standings/ratings.hpp"

// Writes CSV files for spreadsheets. Names are escaped so that none can run as a formula.
namespace liga::league {

// Returns a byte-order mark if `sample`, which holds all the file's names, is not plain ASCII. Excel reads a file as
// UTF-8 only if it has the mark, but other programs may trip over it.
std::string csv_start(std::string_view sample);

// Converts whole lines of any of these files for spreadsheets whose decimal mark is a comma.
std::string with_semicolons(std::string_view csv);

std::string csv_of(const RatedTable& table);

// These two write a league's matches: first the header line, and then for each match one line for each bot.
std::string csv_header_of_matches(Database& database, LeagueId league);
std::string csv_of(const ListedMatch& match);

}  // namespace liga::league
