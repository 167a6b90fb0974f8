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

}  // namespace

void for_each_outcome(Database& database, SeriesId series,
                      const std::function<void(const FixtureOutcome&, std::int64_t)>& visit) {
  FixtureOutcome outcome;
  Query row(database, "select submissions, halves, legs, fixtures from outcomes where series_id = ? and fixtures > 0",
            series);
  while (row.next()) {
    read_list(row, outcome.submissions);
    read_list(row, outcome.halves);
    row.read(outcome.legs);
    if (outcome.submissions.size() < 2 || outcome.halves.size() != outcome.submissions.size()) throw Damaged();
    visit(outcome, row.get<std::int64_t>());
  }
}

std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league) {
  return mapping<SubmissionId, SubmissionId>(database, R"(
      select s.id, min(s.id) over (partition by s.entrant_id, s.program)
      from entrants e join submissions s on s.entrant_id = e.id where e.league_id = ? and s.status = 'admitted')",
                                             league);
}

}  // namespace liga::store
