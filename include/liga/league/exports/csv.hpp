#pragma once

#include <string>
#include <vector>

#include "liga/league/matches/matches.hpp"
#include "liga/league/standings/ratings.hpp"

// Exports for spreadsheets. No name in them can run as a formula.
namespace liga::league {

// Excel reads a file as UTF-8 only if it begins with a byte-order mark, which other programs may trip over. So a file
// gets one only if `sample`, which has all its names in it, is not plain ASCII.
std::string csv_start(std::string_view sample);

// Whole lines of any of these files, for spreadsheets whose decimal mark is a comma.
std::string with_semicolons(std::string_view csv);

std::string csv_of(const RatedTable& table);

// A league's matches: the start of the file, then the lines of one match, one for each bot.
std::string csv_of_matches(Database& database, LeagueId league);
std::string csv_of(const ListedMatch& match);

}  // namespace liga::league
