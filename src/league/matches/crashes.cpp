#include "liga/league/matches/crashes.hpp"

#include <algorithm>

#include "liga/core/log.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/store/crash_reports.hpp"

namespace liga::league {
namespace {

constexpr std::chrono::minutes kRunCrashAgainAfter{10};

bool is_worth_another_try(const store::CrashReport& report) {
  return report.explanation && std::ranges::count(*report.explanation, kCrashNotRun, &Message::code) != 0 &&
         time_now() - report.asked_at > kRunCrashAgainAfter;
}

}  // namespace

std::optional<std::vector<Message>> explanation_of_crash(Database& database, const ListedMatch& match,
                                                         std::size_t place) {
  if (auto known = store::find_crash_report(database, match.id, place); known && !is_worth_another_try(*known))
    return std::move(known->explanation);
  const EntrantId entrant = match.seats[place].entrant;
  if (store::awaits_crash_report(database, entrant)) return std::nullopt;
  try {
    Transaction transaction(database);
    if (!store::awaits_crash_report(database, entrant))
      store::put_crash_report(database, {match.id, place, time_now()});
    transaction.commit();
  } catch (const HostError& error) {
    // A match can still be read while the database is locked or the disk is full.
    log::debug(std::string("the line of a crash cannot be asked for: ") + error.what());
  }
  return std::nullopt;
}

CrashInputs inputs_of_crash(Database& database, MatchId match, std::size_t place) {
  std::optional<StoredMatch> stored = find_match(database, match);
  if (!stored || stored->pruned) throw Refusal(Message{kCrashNotRun});
  return {std::move(stored->match), place,
          upload_of(database, submission_by_id(database, stored->listed.seats.at(place).submission)),
          Limits::from(series_by_id(database, stored->listed.series).settings)};
}

}  // namespace liga::league
