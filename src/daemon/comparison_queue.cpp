#include "comparison_queue.hpp"

#include <algorithm>
#include <ranges>

#include "liga/league/games/known_games.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/store/insights.hpp"

namespace liga::daemon {
namespace {

using Status = Comparison::Status;

constexpr std::chrono::milliseconds kBetweenSaves{500};

Status status_of(const Comparison& comparison, int legs) {
  if (comparison.milestone) return league::status_of_attempt(comparison, legs);
  const rating::TestState finding = league::state_of_comparison(comparison, legs, comparison.results.size()).finding;
  const bool is_spent = std::ssize(comparison.results) >= league::kMostComparedFixtures ||
                        std::chrono::milliseconds(comparison.spent_ms) >= league::kMostComparingTime;
  if (!finding.is_final && !is_spent) return Status::playing;
  if (!finding.conclusion) return Status::undecided;
  return finding.conclusion == rating::Conclusion::stronger ? Status::stronger : Status::not_stronger;
}

}  // namespace

void ComparisonQueue::refresh() {
  std::map<ComparisonId, Open> open;
  for (const Comparison& comparison : store::comparisons_playing(database_)) {
    const LeagueId league = store::entrant(database_, comparison.entrant).league;
    const auto known = open_.find(comparison.id);
    const bool is_known = known != open_.end() && known->second.comparison.need == comparison.need;
    const Open fresh{comparison, league, std::ssize(comparison.results), comparison.results.size()};
    // A merge may have given a known comparison to another entrant, and deleted the one that started it.
    (open[comparison.id] = is_known ? known->second : fresh).comparison.entrant = comparison.entrant;
  }
  open_ = std::move(open);
}

bool ComparisonQueue::has_more(const std::set<LeagueId>& held) const {
  return std::ranges::any_of(open_, [&](const auto& entry) { return !held.contains(entry.second.league); });
}

std::optional<QueuedFixture> ComparisonQueue::next(const std::set<LeagueId>& held, Among among) {
  auto playable = std::views::values(open_) | std::views::filter([&](const Open& each) {
                    return each.comparison.status == Status::playing && !held.contains(each.league) &&
                           (among == Among::all || each.comparison.milestone);
                  });
  const auto chosen = std::ranges::min_element(playable, {}, [&](const Open& each) {
    return std::tuple(each.comparison.entrant <= last_, each.comparison.entrant, each.started);
  });
  if (chosen == playable.end()) return std::nullopt;
  Open& open = *chosen;
  last_ = open.comparison.entrant;
  const Comparison& comparison = open.comparison;
  QueuedFixture fixture{.claimant = comparison.id, .league = open.league};
  // At a table of more than two, the two versions take alternate seats, and a milestone's bot takes all but the first.
  const std::int64_t seats = league::seats_in(league::game_of(database_, comparison), comparison.settings);
  for (std::int64_t place = 0; place < seats; ++place) {
    const bool is_newer = comparison.milestone ? place == 0 : place % 2 == 0;
    fixture.pending.seats.push_back({comparison.entrant, is_newer ? comparison.newer : comparison.older});
  }
  fixture.pending.number = ++open.started;
  fixture.pending.key = comparison.secret.for_fixture(fixture.pending.number);
  return fixture;
}

const Comparison* ComparisonQueue::comparison(ComparisonId id) const {
  const auto found = open_.find(id);
  return found == open_.end() ? nullptr : &found->second.comparison;
}

void ComparisonQueue::count(const QueuedFixture& fixture, const std::variant<FixtureRecord, VoidReason>& outcome,
                            std::chrono::nanoseconds time) {
  const auto found = open_.find(std::get<ComparisonId>(fixture.claimant));
  if (found == open_.end() || found->second.comparison.status != Status::playing) return;
  Open& open = found->second;
  Comparison& comparison = open.comparison;
  // An attempt that is read again after a change of its need may hand out a fixture that is still being played.
  if (fixture.pending.number <= std::ssize(comparison.results)) return;
  const auto* record = std::get_if<FixtureRecord>(&outcome);
  if (record == nullptr) {
    comparison.status = Status::stopped;
    return;
  }
  comparison.spent_ms += std::chrono::ceil<std::chrono::milliseconds>(time).count();
  // An attempt is measured against each of the other seats in turn, since a neighbour's seat may be better or worse.
  const std::size_t rival = comparison.milestone ? 1 + fixture.pending.number % (fixture.pending.seats.size() - 1) : 1;
  open.ahead[fixture.pending.number] = static_cast<char>('0' + rating::halves_between(*record, 0, rival));
  while (comparison.status == Status::playing && open.ahead.contains(std::ssize(comparison.results) + 1)) {
    comparison.results += open.ahead.extract(open.ahead.begin()).mapped();
    comparison.status = status_of(comparison, static_cast<int>(record->size()));
  }
}

void ComparisonQueue::store() {
  const auto now = std::chrono::steady_clock::now();
  for (auto entry = open_.begin(); entry != open_.end();) {
    Open& open = entry->second;
    const bool has_ended = open.comparison.status != Status::playing;
    if (has_ended || (open.stored < open.comparison.results.size() && now - stored_at_ >= kBetweenSaves)) {
      store::update_comparison(database_, open.comparison);
      open.stored = open.comparison.results.size();
    }
    entry = has_ended ? open_.erase(entry) : std::next(entry);
  }
  if (now - stored_at_ >= kBetweenSaves) stored_at_ = now;
}

}  // namespace liga::daemon
