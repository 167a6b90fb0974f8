#include "comparison_queue.hpp"

#include <algorithm>

#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/store/insights.hpp"

namespace liga::daemon {
namespace {

using Status = Comparison::Status;

constexpr std::chrono::milliseconds kBetweenSaves{500};

Status status_of(const Comparison& comparison, int legs) {
  const rating::TestState finding = league::evidence_in(comparison, legs, comparison.results.size()).finding;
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
    const auto known = open_.find(comparison.id);
    open.emplace(comparison.id, known != open_.end() ? known->second
                                                     : Open{.comparison = comparison,
                                                            .started = std::ssize(comparison.results),
                                                            .stored = comparison.results.size()});
  }
  open_ = std::move(open);
}

std::optional<ComparisonQueue::Turn> ComparisonQueue::next() {
  const auto is_playing = [](const auto& entry) { return entry.second.comparison.status == Status::playing; };
  auto chosen = std::find_if(open_.upper_bound(last_), open_.end(), is_playing);
  if (chosen == open_.end()) chosen = std::ranges::find_if(open_, is_playing);
  if (chosen == open_.end()) return std::nullopt;
  last_ = chosen->first;
  Open& open = chosen->second;
  const Comparison& comparison = open.comparison;
  const League league = store::league(database_, store::entrant(database_, comparison.entrant).league);

  Turn turn{comparison.id, league.id, comparison.settings};
  // At a larger table the two take every other seat.
  for (std::size_t place = 0; place < database_.games().named(league.game).rules(comparison.settings)->table().entrants;
       ++place)
    turn.pending.seats.push_back({comparison.entrant, place % 2 == 0 ? comparison.newer : comparison.older});
  turn.pending.number = open.again.empty() ? ++open.started : open.again.back();
  if (!open.again.empty()) open.again.pop_back();
  turn.pending.key = comparison.secret.for_fixture(turn.pending.number);
  return turn;
}

void ComparisonQueue::take(const Turn& turn, const std::variant<Record, Void>& outcome, std::chrono::nanoseconds time) {
  const auto found = open_.find(turn.comparison);
  if (found == open_.end() || found->second.comparison.status != Status::playing) return;
  Open& open = found->second;
  Comparison& comparison = open.comparison;
  const auto* record = std::get_if<Record>(&outcome);
  if (record == nullptr) {
    open.again.push_back(turn.pending.number);
    if (!std::get<Void>(outcome).lasting && ++open.voids_in_a_row >= kMostVoids) comparison.status = Status::stopped;
    return;
  }
  open.voids_in_a_row = 0;
  comparison.spent_ms += std::chrono::ceil<std::chrono::milliseconds>(time).count();
  open.ahead[turn.pending.number] = static_cast<char>('0' + rating::halves_between(*record, 0, 1));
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
