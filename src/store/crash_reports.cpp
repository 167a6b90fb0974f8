#include "liga/store/crash_reports.hpp"

#include <nlohmann/json.hpp>

#include "liga/model/json.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

std::optional<CrashReport> crash_report_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row = [](Query& row) {
    CrashReport report;
    row.read(report.match, report.place, report.asked_at);
    if (const auto stored = row.get<std::optional<std::string>>())
      report.explanation = messages_from(parse_json(*stored));
    return report;
  };
  return first_of(rows(database, from_row,
                       "select match_id, place, asked_at, explanation from crash_reports where " + condition +
                           " order by asked_at limit 1",
                       values...));
}

}  // namespace

void put_crash_report(Database& database, const CrashReport& report) {
  execute(database, "insert or replace into crash_reports values (?, ?, ?, ?)", report.match, report.place,
          report.explanation ? std::optional(dump(json_of(*report.explanation))) : std::nullopt, report.asked_at);
}

std::optional<CrashReport> find_crash_report(Database& database, MatchId match, std::size_t place) {
  return crash_report_where(database, "match_id = ? and place = ?", match, place);
}

std::optional<CrashReport> next_crash_report(Database& database) {
  return crash_report_where(database, "explanation is null");
}

bool awaits_crash_report(Database& database, EntrantId entrant) {
  return scalar<bool>(database, R"(
      select exists (select 1 from crash_reports c indexed by crash_reports_waiting
                     cross join results r on r.match_id = c.match_id and r.place = c.place
                     where c.explanation is null and r.entrant_id = ?))",
                      entrant);
}

}  // namespace liga::store
