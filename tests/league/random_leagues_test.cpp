// Plays random leagues in every format, while an organiser changes their mind and the daemon is restarted.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

#include "liga/league/leagues/database.hpp"
#include "liga/model/json.hpp"
#include "liga/store/stages.hpp"
#include "site.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

struct Kind {
  std::string name;
  std::string game;
  std::vector<std::string> settings;
};

const std::vector<Kind> kKinds = {
    {"pairs", "blef", {"deals=2"}},
    {"swiss", "blef", {"deals=2", "pairing=swiss", "season=best:2"}},
    {"tables", "holdem", {"deals=2", "seats=4", "season=last:2"}},
    {"groups_of_3", "holdem", {"deals=2", "seats=3", "pairing=groups"}},
    {"groups_of_4", "holdem", {"deals=2", "seats=4", "pairing=groups"}},
};

// By series, entrant and opponent: their matches, and the halves and points that the entrant took.
using PairResults =
    std::map<std::tuple<SeriesId, EntrantId, EntrantId>, std::tuple<std::int64_t, std::int64_t, Points>>;

class RandomLeague : public Site, public testing::WithParamInterface<std::tuple<std::size_t, int>> {
 protected:
  RandomLeague() {
    const Kind& kind = kKinds[std::get<0>(GetParam())];
    league = create_league(database, kind.name, test::catalogue().named(kind.game), kind.settings).id;
    set({"repeat=1", "ladder_repeat=1"});
    for (std::size_t number = 0, count = 4 + below(7); number < count; ++number)
      enter("bot" + std::to_string(number), static_cast<int>(below(6)));
    // One fixture may be void every time, so that it is set aside.
    player.spoils = [this](const Fixture& fixture) { return failing_key_ == fixture.key; };
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::vector<SeriesId> all_series() {
    std::vector<SeriesId> all = {present_series(database, league, Series::Kind::ladder).id};
    for (const Series& round : rounds_of(database, league)) all.push_back(round.id);
    return all;
  }

  // Every figure of every table.
  std::string all_tables() {
    std::string text;
    for (const SeriesId series : all_series()) {
      for (const Standing& row : standings(database, league, series)) text += dump(json_of(row));
    }
    for (const Standing& row : standings(database, league)) text += dump(json_of(row));
    return text;
  }

  PairResults results_without(EntrantId left_out) {
    PairResults results;
    for (const SeriesId series : all_series()) {
      const RankedTable table = table_of(database, {league, series});
      for (const Standing& row : table.rows) {
        for (const auto& [opponent, taken] : taken_from_each(database, table, row.entrant)) {
          if (row.entrant != left_out && opponent != left_out)
            results[{series, row.entrant, opponent}] = {taken.matches, taken.halves, taken.points};
        }
      }
    }
    return results;
  }

  void disqualify_or_reinstate() {
    const std::vector<Entrant> all = entrants_in(database, league);
    const Entrant& entrant = all[below(all.size())];
    const bool is_active = entrant.status == Entrant::Status::active;
    const std::string tables = all_tables();
    const PairResults between_others = results_without(entrant.id);
    set_status(database, entrant.id, is_active ? Entrant::Status::disqualified : Entrant::Status::active);
    EXPECT_EQ(results_without(entrant.id), between_others);
    if (below(3) == 0) return;
    set_status(database, entrant.id, entrant.status);
    EXPECT_EQ(all_tables(), tables);
  }

  void annul_or_restore(const Series& round) {
    if (round.planned == 0) return;
    if (!round.stands()) return restore_round(database, round.id);
    const std::string tables = all_tables();
    annul_round(database, round.id);
    if (below(3) == 0) return;
    restore_round(database, round.id);
    EXPECT_EQ(all_tables(), tables);
  }

  void start_a_round() {
    const std::vector<Entrant> all = entrants_in(database, league);
    if (std::ranges::count(all, Entrant::Status::active, &Entrant::status) < 2) return;
    const Series round = start_round(database, league, {.seed = std::to_string(random_())});
    if (!failing_key_ && below(3) == 0) failing_key_ = round.secret.value().for_fixture(1);
  }

  // Each call is a daemon that is killed after a few steps, with a fixture in play.
  void play_a_little() {
    daemon::WorkLoop worker(data, player, resources(), {});
    for (std::size_t steps = 1 + below(40); steps > 0; --steps) worker.step();
    player.collect({});
  }

  void act() {
    const std::vector<Series> rounds = rounds_of(database, league);
    const std::size_t choice = below(10);
    if (rounds.empty() || (choice == 0 && rounds.size() < 4)) return start_a_round();
    const Series& round = rounds[below(rounds.size())];
    if (choice == 1) return annul_or_restore(round);
    if (choice == 2) return (void)retry_set_aside(database, round.id);
    choice < 6 ? disqualify_or_reinstate() : play_a_little();
  }

  void expect_stages_unchanged() {
    for (const Series& round : rounds_of(database, league)) {
      for (const Stage& stage : store::stages(database, round.id))
        EXPECT_EQ(drawn_.try_emplace({round.id, stage.number}, stage.tables).first->second, stage.tables);
    }
  }

  std::optional<SecretKey> failing_key_;

 private:
  std::mt19937 random_{static_cast<std::uint32_t>(100 * std::get<0>(GetParam()) + std::get<1>(GetParam()))};
  std::map<std::pair<SeriesId, std::int64_t>, std::vector<std::vector<SeatedEntrant>>> drawn_;
};

TEST_P(RandomLeague, NoDecisionChangesWhatHappenedBetweenOthers) {
  for (int action = 0; action < 30 && !HasFailure(); ++action) {
    act();
    expect_stages_unchanged();
  }
  run();
  failing_key_.reset();
  for (const Series& round : rounds_of(database, league)) retry_set_aside(database, round.id);
  run();
  disqualify_or_reinstate();
  expect_stages_unchanged();

  for (const Series& round : rounds_of(database, league)) {
    EXPECT_FALSE(round.open());
    EXPECT_TRUE(!round.stands() || round.played == round.planned);
  }
  EXPECT_THAT(verify_all(database, {}, [](auto, auto) {}).mismatches, testing::IsEmpty());
  const std::string tables = all_tables();
  EXPECT_TRUE(rebuild_tables(database));
  EXPECT_EQ(all_tables(), tables);
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomLeague,
                         testing::Combine(testing::Range(std::size_t{0}, kKinds.size()), testing::Range(0, 4)),
                         [](const auto& run) {
                           return kKinds[std::get<0>(run.param)].name + "_" + std::to_string(std::get<1>(run.param));
                         });

}  // namespace
}  // namespace liga::league
