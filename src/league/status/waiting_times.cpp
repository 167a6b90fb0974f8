#include "status/waiting_times.hpp"

#include <algorithm>
#include <set>

namespace liga::league {
namespace {

// This stands for the length of a check until the daemon has finished one. A pupil's C++ bot takes half a second on a
// quick machine and a whole one on a slow machine, and this is as near to both as a guess can be.
constexpr double kFirstGuessSeconds = 0.67;

}  // namespace

std::map<SubmissionId, double> seconds_until_verdicts(const std::vector<WaitingSubmission>& waiting,
                                                      const Activity::Checking& checking) {
  const double usual = checking.usual_seconds > 0 ? checking.usual_seconds : kFirstGuessSeconds;
  std::map<SubmissionId, double> seconds;
  std::map<EntrantId, double> entrant_free_at;
  std::multiset<double> cores_free_at;
  std::map<EntrantId, int> entrant_turns;
  std::map<LeagueId, std::vector<std::pair<int, WaitingSubmission>>> by_league;
  for (const WaitingSubmission& each : waiting) {
    const auto running = checking.seconds_so_far.find(each.id);
    if (running == checking.seconds_so_far.end()) {
      by_league[each.league].emplace_back(entrant_turns[each.entrant]++, each);
      continue;
    }
    // A check that has run far beyond the usual time is likely to need as long again, and soon gives up its core.
    seconds[each.id] = entrant_free_at[each.entrant] =
        std::max(usual / 2, static_cast<double>(running->second) - usual);
    cores_free_at.insert(usual / 2);
  }
  while (std::ssize(cores_free_at) > checking.at_once) cores_free_at.erase(cores_free_at.begin());
  while (std::ssize(cores_free_at) < std::max<std::int64_t>(checking.at_once, 1)) cores_free_at.insert(0);

  std::multimap<std::size_t, WaitingSubmission> by_turn;
  for (auto& [league, own] : by_league) {
    std::ranges::stable_sort(own, {}, &std::pair<int, WaitingSubmission>::first);
    for (std::size_t turn = 0; turn < own.size(); ++turn) by_turn.emplace(turn, own[turn].second);
  }
  for (const auto& [turn, each] : by_turn) {
    const double core_free_at = cores_free_at.extract(cores_free_at.begin()).value();
    double& own = entrant_free_at[each.entrant];
    seconds[each.id] = own = std::max(own, core_free_at) + usual;
    cores_free_at.insert(core_free_at + usual);
  }
  return seconds;
}

}  // namespace liga::league
