#pragma once

#include <optional>
#include <string>

#include "liga/model/json.hpp"
#include "requests/call.hpp"

// Chooses the table that a page shows, and makes the template data for it.
namespace liga::web {

// The table that a page shows: that of the season, a round or the ladder. It borrows the league.
struct ChosenTable {
  // Chooses by `round` or `ladder` in the query, or else the season. Throws HttpError for an unknown round.
  ChosenTable(const Call& call, const League& whole);
  ChosenTable(const Call& call, const League& whole, std::optional<Series> chosen);

  [[nodiscard]] league::StandingsId table() const {
    return {league.id, series ? std::optional(series->id) : std::nullopt};
  }

  const League& league;
  std::optional<Series> series;  // nothing for the season
  std::string title;
  std::string query;  // "round=3", "ladder=1" or "season=1"
  // The query for a link to another view of the table. It is empty for the default table, so that the view goes on from
  // the ladder to the season when the first round starts.
  std::string choice = query;
};

// Chooses the season once a round counts for it, and until then the ladder, if the league has one.
ChosenTable default_table(const Call& call, const League& league);
// Chooses the table that the query asks for, or else the default one.
ChosenTable requested_table(const Call& call, const League& league);

// Returns whether a match may seat more than two. A figure between two entrants then counts the matches in which one
// finished above the other, and not points.
bool has_larger_tables(const Call& call, const ChosenTable& chosen);
// Returns the data of the template "choices", which links to the same page for each of the league's tables.
Json table_choices(const Call& call, const ChosenTable& chosen);

// Returns a sentence, as HTML, about each of the table's incomplete rounds and about each bye of its round.
Json table_notices(const Call& call, const ChosenTable& chosen, const league::RatedTable& table);
// Returns the status of the table's round, or null if it is not a round's table.
Json about_round(const Call& call, const ChosenTable& chosen);
// Returns one entrant's points, record and rating.
Json standing_row(const Call& call, const league::RatedTable& table, const Standing& row);
// Returns the data of the template "standings", with at most `most` rows.
Json standings_data(const Call& call, const League& league, const league::RatedTable& table, std::size_t most);

// Returns the data of the template "records", with a row for each opponent that the entrant has met in the table.
Json records_of(const Call& call, const Entrant& entrant, const league::RatedTable& table);

}  // namespace liga::web
