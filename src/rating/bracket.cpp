#include "liga/rating/bracket.hpp"

#include <algorithm>
#include <numeric>

#include "liga/core/assert.hpp"

namespace liga::rating {

Bracket::Bracket(std::size_t entrants, bool is_double) : entrants_(entrants), is_double_(is_double) {
  LIGA_ASSERT(entrants >= 2);
  Sources winners = {{}};
  while (winners.size() < entrants) {
    Sources doubled;
    for (const Source& each : winners)
      doubled.insert(doubled.end(), {each, {.index = 2 * winners.size() - 1 - each.index}});
    winners = std::move(doubled);
  }
  winners = add_round(Part::winners, winners);
  Sources losers = losers_of(winners);
  for (bool is_reversed = true; winners.size() > 1; is_reversed = !is_reversed) {
    winners = add_round(Part::winners, winners);
    if (!is_double) continue;
    losers = add_round(Part::losers, losers);
    // Those who come down are spread in turn from either end, which puts off second meetings.
    Sources newly_beaten = losers_of(winners);
    if (is_reversed) std::ranges::reverse(newly_beaten);
    Sources mixed;
    for (std::size_t i = 0; i < losers.size(); ++i) mixed.insert(mixed.end(), {newly_beaten[i], losers[i]});
    losers = add_round(Part::losers, mixed);
  }
  if (is_double) {
    const Sources first_final = add_round(Part::final, {winners[0], losers[0]});
    add_round(Part::final, {first_final[0], losers_of(first_final)[0]});
  }
  advance();
}

Bracket::Sources Bracket::add_round(Part part, const Sources& sources) {
  int round = 1;
  for (const Tie& tie : ties_) round = tie.part == part ? tie.round + 1 : round;
  Sources winners;
  for (std::size_t i = 0; i < sources.size(); i += 2) {
    winners.push_back({Source::Kind::winner, ties_.size()});
    ties_.push_back({part, round});
    sources_.push_back({sources[i], sources[i + 1]});
  }
  return winners;
}

Bracket::Sources Bracket::losers_of(Sources winners) {
  for (Source& source : winners) source.kind = Source::Kind::loser;
  return winners;
}

bool Bracket::brings_nobody(const Source& source) const {
  if (source.kind == Source::Kind::seed) return source.index >= entrants_;
  const Tie& tie = ties_[source.index];
  if (source.kind == Source::Kind::winner)
    return tie.is_skipped && brings_nobody(sources_[source.index][0]) && brings_nobody(sources_[source.index][1]);
  // The loser of a final goes on only if it came from the winners' half.
  return tie.is_skipped || (tie.part == Part::final && tie.winner && tie.winner == tie.seeds[0]);
}

std::optional<std::size_t> Bracket::seed_from(const Source& source) const {
  if (brings_nobody(source)) return std::nullopt;
  if (source.kind == Source::Kind::seed) return source.index;
  const Tie& tie = ties_[source.index];
  return source.kind == Source::Kind::winner ? tie.winner : tie.loser();
}

void Bracket::advance() {
  for (std::size_t index = 0; index < ties_.size(); ++index) {
    Tie& tie = ties_[index];
    const auto& [first, second] = sources_[index];
    tie.seeds = {seed_from(first), seed_from(second)};
    tie.is_skipped = brings_nobody(first) || brings_nobody(second);
    if (tie.is_skipped) tie.winner = tie.seeds[0] ? tie.seeds[0] : tie.seeds[1];
  }
}

std::vector<std::size_t> Bracket::ready() const {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < ties_.size(); ++index) {
    if (ties_[index].seeds[0] && ties_[index].seeds[1] && !ties_[index].winner) found.push_back(index);
  }
  return found;
}

void Bracket::decide(std::size_t tie, std::size_t winner) {
  ties_.at(tie).winner = winner;
  advance();
}

std::vector<std::size_t> Bracket::order() const {
  std::vector<int> losses(entrants_);
  // An entrant that is out has the part and the round of its last tie, and any other is beyond the last.
  std::vector<std::pair<Part, int>> reached(entrants_, {Part::final, 3});
  for (const Tie& tie : ties_) {
    const std::optional<std::size_t> loser = tie.loser();
    if (loser && ++losses[*loser] == (is_double_ ? 2 : 1)) reached[*loser] = {tie.part, tie.round};
  }
  std::vector<std::size_t> seeds(entrants_);
  std::iota(seeds.begin(), seeds.end(), 0);
  std::ranges::stable_sort(seeds, std::greater(),
                           [&](std::size_t seed) { return std::pair(reached[seed], -losses[seed]); });
  return seeds;
}

}  // namespace liga::rating
