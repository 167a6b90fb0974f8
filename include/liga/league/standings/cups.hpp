#pragma once

#include <limits>
#include <map>
#include <optional>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/json.hpp"
#include "liga/model/totals.hpp"
#include "liga/rating/bracket.hpp"

// A cup is a round whose format is a bracket. Its state is worked out from its seeds, stages, totals and decisions.
namespace liga::league {

// A cup as it stood after some stage. It is a plain value.
struct Cup {
  struct TiePlay {
    std::array<Points, 2> points{};
    std::int64_t stages = 0;  // more than one if it was level, and was played again
    std::optional<CupDecision::Ground> ground{};
  };

  std::vector<SeatedEntrant> seeds;
  std::vector<Entrant> entrants;  // for each seed
  rating::Bracket bracket;
  std::int64_t most_replays = 0;
  std::map<std::size_t, TiePlay> plays{};      // by tie
  std::int64_t stages = 0;                     // how many of them this value covers
  std::vector<std::int64_t> settled_stages{};  // those after which no tie was left level
  // The first stage whose tables or decisions are not those that the results call for.
  std::optional<std::int64_t> wrong_stage{};

  [[nodiscard]] TiePlay play_at(std::size_t tie) const { return plays.contains(tie) ? plays.at(tie) : TiePlay(); }
  // Returns the ties of the next stage. While any tie is being played again, the rest of the cup waits for it.
  [[nodiscard]] std::vector<std::size_t> next_ties() const;
  // Returns the decision that the results so far call for in a ready tie, if they call for one.
  [[nodiscard]] std::optional<CupDecision> decision_for(std::size_t tie) const;
  void apply(const CupDecision& decision);
  [[nodiscard]] bool is_disqualified(std::size_t seed) const {
    return entrants[seed].status == Entrant::Status::disqualified;
  }
  // Once the cup has ended, returns the seed that came furthest of those that are not disqualified.
  [[nodiscard]] std::optional<std::size_t> champion() const;
  // A bye of the first stage counts as won.
  [[nodiscard]] std::int64_t ties_won_by(std::size_t seed) const;
};

bool is_cup(const Series& round);
// The round must be a cup that has been drawn. Throws DamagedData.
Cup cup_of(Database& database, const Series& round, std::int64_t last_stage = std::numeric_limits<std::int64_t>::max());
// Returns the round with that number, or else the newest cup that has been drawn, if there is one. Throws UsageError if
// the numbered round is no cup, or has not been drawn.
std::optional<Series> chosen_cup(Database& database, LeagueId league, std::optional<std::int64_t> number);
// Returns the number of the first cup that has been started and is still to be drawn, if there is one.
std::optional<std::int64_t> undrawn_cup(Database& database, LeagueId league);

// Returns the name of a tie's round, such as "Semi-finals".
Message title_of(const Cup& cup, const rating::Bracket::Tie& tie);
// Returns what is worth saying of how a tie was decided, if anything is.
std::optional<Message> remark_on(const Cup::TiePlay& play);
// Lists the ties that are or will be played.
Json json_of(const Cup& cup);

}  // namespace liga::league
