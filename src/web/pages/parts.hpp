#pragma once

#include "liga/league/leagues/calendar.hpp"
#include "page.hpp"

// The data of the templates that several pages share.
namespace liga::web {

// The season, a round or the ladder, as `round` and `ladder` in the query choose.
struct ChosenTable {
  ChosenTable(const Call& call, const League& whole);
  ChosenTable(const Call& call, const League& whole, std::optional<Series> chosen);

  [[nodiscard]] league::TableChoice table() const {
    return {league.id, series ? std::optional(series->id) : std::nullopt};
  }

  const League& league;
  std::optional<Series> series;
  std::string title;
  std::string query;  // "round=3", "ladder=1" or "season=1"
};

// Whether its tables may seat more than two, so that figures between two entrants count the matches that each finished
// above the other.
bool has_larger_tables(const Call& call, const ChosenTable& chosen);
// The season once it has a round, and until then the ladder.
ChosenTable liveliest_table(const Call& call, const League& league);
// That, unless the query asks for another.
ChosenTable table_asked_for(const Call& call, const League& league);

// "choices": links to the same page for each other table.
Json table_choices(const Call& call, const ChosenTable& chosen);
// "standings"
Json standings_rows(const Call& call, const League& league, const league::RatedTable& table, std::size_t most);
// Its "extra_heading": that of the column which explains an order that is not by points, or nothing.
std::string extra_heading(const Call& call, const league::RankedTable& table);
// "match_list"
Json match_rows(const Call& call, const league::Calendar& calendar, const std::vector<ListedMatch>& matches);
// "round_news": the round in play, and the next one.
Json round_news(const Call& call, const League& league);

// One line of a list of submissions.
Json submission_row(const Call& call, const league::Calendar& calendar, const Submission& submission,
                    const Entrant& entrant);

// "2nd to 4th"
std::string rank_range(const Call& call, const rating::Rating& rating);

// The one of the league whose id is typed. Throws Failure.
Entrant entrant_with(const Call& call, const League& league, std::int64_t id);

// An entrant's admitted submissions are its versions, counted from 1.
std::map<SubmissionId, std::int64_t> version_numbers(const std::vector<Submission>& sent);

// As the spreadsheets of the reader's language open it.
std::string csv_in(const Call& call, const std::string& csv);

}  // namespace liga::web
