// The organiser's mistakes with leagues and entrants, and putting them right.
#include <gmock/gmock.h>

#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/entrants/verdicts.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/rounds/schedules.hpp"
#include "liga/league/status/progress.hpp"
#include "liga/league/status/queue_status.hpp"
#include "site.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

class Corrections : public Site {
 protected:
  Corrections() {
    set({"ladder_repeat=1"});
    enter("ola", 2);
    enter("ula", 1);
  }
  EntrantId id_of(const char* name) { return entrant_named(database, league, name).id; }
  void expect_sound() {
    EXPECT_THAT(verify_all(database, {}, [](auto, auto) {}).mismatches, testing::IsEmpty());
    EXPECT_TRUE(rebuild_tables(database));
    EXPECT_EQ(database.find_damage(), std::nullopt);
  }
};

TEST_F(Corrections, AMergedEntrantBringsItsResultsAndItsProgram) {
  const SubmissionId program = enter("Ala Kot", 3);
  play_round();
  run();
  const EntrantId ala = store::add_entrant(database, {.league = league, .name = "ala"});
  merge_entrants(database, id_of("Ala Kot"), ala);
  EXPECT_EQ(table(), "ala:8 ola:4 ula:0");
  EXPECT_EQ(ladder(), "ala:8 ola:4 ula:0");
  EXPECT_EQ(store::entrant(database, ala).current, program);
  EXPECT_EQ(entrants_in(database, league).size(), 3);
  expect_sound();
}

TEST_F(Corrections, NobodyGetsOneRoundTwiceByAMerge) {
  enter("ala", 3);
  enter("again", 3);
  play_round();
  run();
  start_round(database, league, {.friendly = true});
  EXPECT_THROW(merge_entrants(database, id_of("again"), id_of("ala")), Refusal);
  run();
  merge_entrants(database, id_of("again"), id_of("ala"));
  EXPECT_EQ(table(), "ala:10 merged 4:10 ola:4 ula:0");
  EXPECT_THAT(ladder(), testing::MatchesRegex("ala:[0-9]+ ola:4 ula:0"));
  expect_sound();
}

TEST_F(Corrections, AnArchivedLeaguePlaysNothingUntilItIsRestored) {
  add_schedule(database, league_by_id(database, league), {.at = "in 1h"}, time_now());
  const LeagueId other = create_league(database, "next year", test::catalogue().named("blef"), {}).id;
  set_archived(database, league, true);
  EXPECT_EQ(choose_league(database, std::nullopt).id, other);
  EXPECT_THROW(start_round(database, league, {}), Refusal);
  EXPECT_THROW(enter("late", 5), Refusal);
  start_due_rounds(database, time_now() + std::chrono::hours(2));
  run();
  EXPECT_TRUE(player.history.empty());
  set_archived(database, league, false);
  run();
  EXPECT_EQ(ladder(), "ola:4 ula:0");
}

TEST_F(Corrections, AVerdictIsStoredAfterItsLeagueIsArchived) {
  const SubmissionId id = submit(database, league, "ala", {"bot.c", "source"}, {.wants_practice = true});
  set_archived(database, league, true);
  std::optional<store::Blob> program;
  const Digest digest = program.emplace(Program{"c", "static", "3"}.pack()).digest;
  record_verdict(database, id, {{Verdict::Status::admitted}, digest}, program);
  EXPECT_EQ(store::submission(database, id).status, Submission::Status::admitted);
  EXPECT_EQ(backlog(database).fixtures, 0);
}

TEST_F(Corrections, WorkInHandWhenItsLeagueIsDeletedIsDropped) {
  const SubmissionId id = submit(database, league, "ala", {"bot.c", "source"}, {});
  const Activity activity{.running = {{present_series(database, league, Series::Kind::ladder).id, 1}}};
  create_league(database, "other", test::catalogue().named("blef"), {});
  set_archived(database, league, true);
  delete_league(database, league);
  EXPECT_NO_THROW(record_verdict(database, id, {{Verdict::Status::refused}}, std::nullopt));
  EXPECT_FALSE(record_failed_check(database, id, "the host hiccuped", AfterFailure::try_again));
  EXPECT_TRUE(queue_status(database, activity, std::nullopt).at("running").empty());
  EXPECT_EQ(activity_for(database, audience_of(database, std::nullopt), activity),
            activity_for(database, audience_of(database, std::nullopt), {}));
}

TEST_F(Corrections, ALeagueWithWorkInItIsDeletedOnlyAfterItIsArchived) {
  play_round();
  run();
  const Time founded = store::founded_at(database);
  EXPECT_THROW(delete_league(database, league), Refusal);
  const LeagueId other = create_league(database, "other", test::catalogue().named("blef"), {}).id;
  EXPECT_THROW(rename_league(database, league, "OTHER"), Refusal);
  EXPECT_THROW(delete_league(database, league), Refusal);
  set_archived(database, league, true);
  delete_league(database, league);
  rename_league(database, other, "blef");
  EXPECT_EQ(choose_league(database, "blef").id, other);
  EXPECT_EQ(store::founded_at(database), founded);
  expect_sound();
}

}  // namespace
}  // namespace liga::league
