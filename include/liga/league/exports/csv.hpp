#pragma once

#include <initializer_list>
#include <string>

#include "liga/league/matches/matches.hpp"
#include "liga/league/standings/ratings.hpp"

// Writes CSV files for spreadsheets. Names are escaped so that none can run as a formula. The locale chooses the
// language of headings and words, and never the columns, the separator or the form of numbers and times.
namespace liga::league {

// Returns a byte-order mark if `sample`, which holds all the file's names, is not plain ASCII. Excel reads a file as
// UTF-8 only if it has the mark, but other programs may trip over it.
std::string csv_start(std::string_view sample);

// Converts whole lines of any of these files for spreadsheets whose decimal mark is a comma.
std::string with_semicolons(std::string_view csv);

// Returns the headings of the columns with these English names, between commas.
std::string csv_headings(std::initializer_list<std::string_view> columns, Locale locale);
// Translates a cell of `column` that is one of a few English words, such as a status.
std::string csv_word(std::string_view column, std::string_view word, Locale locale);

std::string csv_of(const RatedTable& table, Locale locale);

// These two write a league's matches: first the header line, and then for each match one line for each bot.
std::string csv_header_of_matches(Database& database, LeagueId league, Locale locale);
std::string csv_of(const ListedMatch& match, Locale locale);

}  // namespace liga::league
