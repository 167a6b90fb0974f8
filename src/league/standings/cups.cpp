#include "liga/league/standings/cups.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include "formats/format.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/series.hpp"
#include "liga/store/stages.hpp"
#include "liga/store/totals.hpp"

namespace liga::league {
namespace {

using Ground = CupDecision::Ground;
using Part = rating::Bracket::Part;

constexpr std::array<std::string_view, 3> kPartNames = {"winners", "losers", "final"};
constexpr std::array<std::string_view, 3> kGroundNames = {"points", "seeding", "disqualification"};

void add_stage_to(Cup& cup, const Stage& stage, const std::vector<StageTotals>& totals) {
  const std::vector<std::size_t> ties = cup.next_ties();
  const auto starts_with = [](const std::vector<SeatedEntrant>& table, const std::vector<SeatedEntrant>& pair) {
    return std::ranges::mismatch(table, pair).in2 == pair.end();
  };
  if (!std::ranges::equal(stage.tables, tables_at(cup.bracket, ties, cup.seeds), starts_with))
    cup.wrong_stage = cup.wrong_stage.value_or(stage.number);
  std::map<EntrantId, Points> points;
  for (const StageTotals& each : totals) {
    if (each.stage == stage.number) points[each.totals.row.entrant] = each.totals.row.points;
  }
  for (const std::size_t tie : ties) {
    Cup::TiePlay& play = cup.plays[tie];
    ++play.stages;
    for (std::size_t side = 0; side < 2; ++side)
      play.points[side] += points[cup.seeds[cup.bracket.pair_at(tie)[side]].entrant];
  }
  cup.stages = stage.number;
}

// A disqualification changes the points of earlier ties, and may be undone, so those decisions cannot be checked.
void apply_stored(Cup& cup, const CupDecision& stored) {
  const auto tie = static_cast<std::size_t>(stored.tie);
  if (std::ranges::count(cup.bracket.ready(), tie) == 0 ||
      std::ranges::count(cup.bracket.pair_at(tie), static_cast<std::size_t>(stored.winner)) == 0)
    throw DamagedData();
  const std::optional<CupDecision> due = cup.decision_for(tie);
  const bool is_excused = stored.ground == Ground::disqualification || (due && due->ground == Ground::disqualification);
  if (!is_excused && (!due || due->winner != stored.winner)) cup.wrong_stage = cup.wrong_stage.value_or(stored.stage);
  cup.apply(stored);
}

}  // namespace

std::vector<std::size_t> Cup::next_ties() const {
  std::vector<std::size_t> ready = bracket.ready();
  const auto is_begun = [&](std::size_t tie) { return plays.contains(tie); };
  if (std::ranges::any_of(ready, is_begun)) std::erase_if(ready, std::not_fn(is_begun));
  return ready;
}

std::optional<CupDecision> Cup::decision_for(std::size_t tie) const {
  const auto [first, second] = bracket.pair_at(tie);
  const auto won_by = [&](std::size_t seed, Ground ground) {
    return CupDecision{stages, static_cast<std::int64_t>(tie), static_cast<std::int64_t>(seed), ground,
                       play_at(tie).points};
  };
  if (is_disqualified(first) || is_disqualified(second))
    return won_by(is_disqualified(second) ? first : second, Ground::disqualification);
  const auto play = plays.find(tie);
  if (play == plays.end()) return std::nullopt;
  const auto [own, other] = play->second.points;
  if (own != other) return won_by(own > other ? first : second, Ground::points);
  return play->second.stages > most_replays ? std::optional(won_by(std::min(first, second), Ground::seeding))
                                            : std::nullopt;
}

void Cup::apply(const CupDecision& decision) {
  bracket.decide(decision.tie, decision.winner);
  plays[decision.tie].ground = decision.ground;
  plays[decision.tie].points = decision.points;
}

std::optional<std::size_t> Cup::champion() const {
  if (!bracket.ties().back().winner) return std::nullopt;
  for (const std::size_t seed : bracket.order()) {
    if (!is_disqualified(seed)) return seed;
  }
  return std::nullopt;
}

std::int64_t Cup::ties_won_by(std::size_t seed) const {
  return std::ranges::count_if(bracket.ties(), [&](const rating::Bracket::Tie& tie) {
    return tie.winner == seed && (!tie.is_skipped || tie.part == Part::winners);
  });
}

bool is_cup(const Series& round) { return round.kind == Series::Kind::round && format_of(round.settings).lives() > 0; }

Cup cup_of(Database& database, const Series& round, std::int64_t last_stage) {
  std::vector<SeatedEntrant> seeds;
  std::vector<Entrant> entrants;
  for (const store::RoundEntry& entry : store::entries(database, round.id)) {
    Entrant entrant = store::entrant(database, entry.entrant);
    if (entrant.status == Entrant::Status::house) continue;
    seeds.push_back({entry.entrant, entry.submission});
    entrants.push_back(std::move(entrant));
  }
  if (seeds.size() < 2) throw DamagedData();
  rating::Bracket bracket(seeds.size(), format_of(round.settings).lives() == 2);
  Cup cup{std::move(seeds), std::move(entrants), std::move(bracket), round.settings.number("cup_replays")};
  const std::vector<StageTotals> totals = store::stage_totals(database, {round.id});
  const std::vector<CupDecision> decisions = store::cup_decisions(database, round.id);
  for (const Stage& stage : store::stages(database, round.id)) {
    if (stage.number > last_stage) break;
    add_stage_to(cup, stage, totals);
    for (const CupDecision& decision : decisions) {
      if (decision.stage == stage.number) apply_stored(cup, decision);
    }
    if (std::ranges::none_of(cup.bracket.ready(), [&](std::size_t tie) { return cup.plays.contains(tie); }))
      cup.settled_stages.push_back(stage.number);
  }
  return cup;
}

std::optional<Series> chosen_cup(Database& database, LeagueId league, std::optional<std::int64_t> number) {
  std::vector<Series> cups = store::series_of(database, league, Series::Kind::round);
  std::erase_if(cups, [&](const Series& round) {
    return !is_cup(round) || round.planned == 0 || round.number != number.value_or(round.number);
  });
  if (cups.empty() && number) throw UsageError(Message{"cup.not_a_cup", {{"round", *number}}});
  return cups.empty() ? std::nullopt : std::optional(std::move(cups.back()));
}

std::optional<std::int64_t> undrawn_cup(Database& database, LeagueId league) {
  for (const Series& round : store::series_of(database, league, Series::Kind::round)) {
    if (is_cup(round) && round.status == Series::Status::waiting) return round.number;
  }
  return std::nullopt;
}

Message title_of(const Cup& cup, const rating::Bracket::Tie& tie) {
  if (tie.part == Part::final) return {tie.round == 1 ? "cup.final" : "cup.second_final"};
  if (cup.bracket.ties().back().part == Part::final)
    return {tie.part == Part::winners ? "cup.winners_round" : "cup.losers_round", {{"round", std::int64_t{tie.round}}}};
  const int later = cup.bracket.ties().back().round - tie.round;
  if (later > 2) return {"cup.last", {{"count", std::int64_t{2} << later}}};
  return {later == 0 ? "cup.final" : later == 1 ? "cup.semi_finals" : "cup.quarter_finals"};
}

std::optional<Message> remark_on(const Cup::TiePlay& play) {
  if (play.ground == Ground::seeding) return Message{"cup.by_seeding"};
  if (play.ground == Ground::disqualification) return Message{"cup.by_disqualification"};
  return play.stages > 1 ? std::optional(Message{"cup.replays", {{"count", play.stages - 1}}}) : std::nullopt;
}

Json json_of(const Cup& cup) {
  const auto name_at = [&](std::optional<std::size_t> seed) { return seed ? Json(cup.entrants[*seed].name) : Json(); };
  Json ties = Json::array();
  for (std::size_t index = 0; index < cup.bracket.ties().size(); ++index) {
    const rating::Bracket::Tie& tie = cup.bracket.ties()[index];
    if (tie.is_skipped) continue;
    const Cup::TiePlay play = cup.play_at(index);
    ties.push_back(
        {{"part", kPartNames.at(static_cast<std::size_t>(tie.part))},
         {"round", tie.round},
         {"entrants", Json::array({name_at(tie.seeds[0]), name_at(tie.seeds[1])})},
         {"points", {json_of_points(play.points[0]), json_of_points(play.points[1])}},
         {"replays", std::max<std::int64_t>(play.stages - 1, 0)},
         {"winner", name_at(tie.winner)},
         {"decided_by", play.ground ? Json(kGroundNames.at(static_cast<std::size_t>(*play.ground))) : Json()}});
  }
  return {{"seeds", names_of(cup.entrants)}, {"ties", std::move(ties)}, {"champion", name_at(cup.champion())}};
}

}  // namespace liga::league
