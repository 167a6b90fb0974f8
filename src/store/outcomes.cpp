#include "liga/store/outcomes.hpp"

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

template <typename Number>
void read_list(Query& row, std::vector<Number>& numbers) {
  const auto text = row.get<std::string>();
  numbers.clear();
  for (const std::string_view word : split(text, ' '))
    numbers.push_back(static_cast<Number>(parse_integer(word).value_or(0)));
}

std::vector<SeriesId> series_in(Database& database, const TableOf& table) {
  if (table.series) return {*table.series};
  return column<SeriesId>(database, "select distinct series_id from season_totals where league_id = ? order by 1 desc",
                          table.league);
}

}  // namespace

void for_each_outcome(Database& database, const TableOf& table, const std::function<void(const Outcome&)>& visit) {
  Outcome outcome;
  for (const SeriesId series : series_in(database, table)) {
    for (Query row(database,
                   "select submissions, halves, legs, fixtures from outcomes where series_id = ? and fixtures > 0",
                   series);
         row.next();) {
      read_list(row, outcome.submissions);
      read_list(row, outcome.halves);
      row.read(outcome.legs, outcome.fixtures);
      if (outcome.submissions.size() < 2 || outcome.halves.size() != outcome.submissions.size()) throw Damaged();
      visit(outcome);
    }
  }
}

std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league) {
  return mapping<SubmissionId, SubmissionId>(database, R"(
      select s.id, min(s.id) over (partition by s.entrant_id, s.program)
      from entrants e join submissions s on s.entrant_id = e.id where e.league_id = ? and s.status = 'admitted')",
                                             league);
}

std::map<EntrantId, SubmissionId> newest_in(Database& database, const TableOf& table) {
  std::map<EntrantId, SubmissionId> newest;
  // Merging keeps what is there already.
  for (const SeriesId series : series_in(database, table))
    newest.merge(mapping<EntrantId, SubmissionId>(
        database, "select entrant_id, submission_id from round_entrants where series_id = ?", series));
  newest.merge(mapping<EntrantId, SubmissionId>(
      database, "select id, submission_id from entrants where league_id = ? and submission_id is not null",
      table.league));
  return newest;
}

}  // namespace liga::store
