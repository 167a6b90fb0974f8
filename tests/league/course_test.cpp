#include "league/site.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/course/marks.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/milestones/milestones.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/submissions/uploads.hpp"
#include "liga/league/teams/invitations.hpp"

namespace liga::league {
namespace {

class Course : public Site {
 protected:
  League whole() { return league_by_id(database, league); }
  Account pupil(const std::string& name, const std::string& school_class = "") {
    return insert_account(database, {.name = name, .school_class = school_class}, AccountCreator::organiser);
  }
  Entrant team(const std::string& name, const std::vector<Account>& members) {
    return add_to_team(database, whole(), name, members);
  }

  MilestoneId milestone(const std::string& name, int boldness, std::int64_t need = kUsualNeed) {
    const Milestone added = add_milestone(database, whole(), name, need, admission::Upload{"bot.c", "source"});
    const store::Blob program(Program{"c", "static", std::to_string(boldness)}.pack());
    store::put_blob(database, program);
    Submission bot = store::submission(database, added.bot);
    bot.status = Submission::Status::admitted;
    bot.program = program.digest;
    store::update_submission(database, bot);
    return added.id;
  }

  // "ala:+- ola:--", with a sign for each milestone, once all that is due has been played.
  std::string marks() {
    run();
    std::string text;
    for (const MarkRow& row : gradebook(database, whole(), "").rows) {
      text += (text.empty() ? "" : " ") + row.person.name + ':';
      for (const auto& day : row.passed_on) text += day ? '+' : '-';
    }
    return text;
  }
};

TEST_F(Course, EveryoneMeetsAMilestoneOnTheSameCardsAndOneProgramOnlyOnce) {
  enter("ala", 1);
  milestone("first", 2);
  milestone("second", 4);
  enter("ola", 3);
  EXPECT_EQ(marks(), "ala:-- ola:+-");
  std::map<std::pair<std::string, std::int64_t>, std::set<std::string>> keys;
  for (const Fixture& played : player.history)
    keys[{played.bots[1].program.hex(), played.number}].insert(played.key.hex());
  EXPECT_TRUE(std::ranges::all_of(keys, [](const auto& each) { return each.second.size() == 1; }));

  player.history.clear();
  enter("ala", 1);
  enter("ela", 3);
  EXPECT_EQ(marks(), "ala:-- ola:+- ela:+-");
  EXPECT_TRUE(player.history.empty());
  enter("ola", 0);
  EXPECT_EQ(marks(), "ala:-- ola:+- ela:+-") << "a pass outlasts a worse program";
  EXPECT_EQ(standings(database, league).size(), 3);
}

TEST_F(Course, ANewNeedJudgesEveryoneAgain) {
  enter("equal", 2);
  const MilestoneId first = milestone("first", 2);
  EXPECT_EQ(marks(), "equal:-");
  change_milestone(database, whole(), first, std::nullopt, 10);
  EXPECT_EQ(marks(), "equal:+");
  change_milestone(database, whole(), first, std::nullopt, 90);
  EXPECT_EQ(marks(), "equal:-");
  change_milestone(database, whole(), first, std::nullopt, 10);
  EXPECT_EQ(attempts_open(database, league), 0) << "an earlier need gives the earlier marks";
  remove_milestone(database, whole(), first);
  EXPECT_EQ(marks(), "equal:");
}

TEST_F(Course, APassOutlastsANewNeedFollowedByNewRules) {
  const MilestoneId first = milestone("first", 2);
  enter("ala", 3);
  EXPECT_EQ(marks(), "ala:+");
  enter("ala", 1);
  change_milestone(database, whole(), first, std::nullopt, 50);
  EXPECT_TRUE(gradebook(database, whole(), "").rows.at(0).passed_on.at(0)) << "the stored fixtures suffice";
  change_milestone(database, whole(), first, std::nullopt, 90);
  EXPECT_EQ(attempts_open(database, league), 2);
  set({"deals=3"});
  EXPECT_EQ(marks(), "ala:+");
}

TEST_F(Course, EntrantsTakeTurnsAtMilestonesHoweverManyVersionsEachSends) {
  milestone("first", 0);
  for (int boldness = 1; boldness <= 6; ++boldness) enter("ala", boldness);
  const SubmissionId only = enter("ola", 7);
  run();
  const auto is_olas = [&](const Fixture& each) {
    return each.bots[0].program == store::submission(database, only).program;
  };
  EXPECT_EQ(std::ranges::count_if(std::span(player.history).first(8), is_olas), 4);
}

TEST_F(Course, AShortStayInATeamEarnsNoMarksAndADisqualificationFollowsThePupil) {
  const Account ala = pupil("ala");
  const Account ola = pupil("ola");
  const Account ela = pupil("ela");
  milestone("first", 1);
  enter("ela", 2);
  const EntrantId owls = team("Owls", {ala}).id;
  enter("ala", 3);
  EXPECT_EQ(marks(), "ala:+ ola:- ela:+");
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  team("Owls", {ola});
  enter("ola", 4);
  remove_from_team(database, owls, ola);
  const EntrantId hawks = team("Hawks", {ala, ela}).id;
  EXPECT_EQ(marks(), "ala:+ ola:- ela:+");

  EXPECT_THROW(change_status("ela", Entrant::Status::active), Refusal);
  change_status("ela", Entrant::Status::disqualified);
  change_status("Owls", Entrant::Status::disqualified);
  EXPECT_EQ(marks(), "ala:- ola:- ela:-");
  change_status("ela", Entrant::Status::active);
  EXPECT_EQ(entrant_named(database, league, "ela").status, Entrant::Status::withdrawn);
  EXPECT_EQ(marks(), "ala:- ola:- ela:+");
  remove_from_team(database, hawks, ela);
  EXPECT_EQ(entrant_named(database, league, "ela").status, Entrant::Status::active);
}

TEST_F(Course, ANewTeamIsNoNewAllowance) {
  const Account ala = pupil("ala");
  set({"team_size=2", "daily_versions=3"});
  for (int version = 1; version <= 3; ++version) {
    found_team(database, ala, whole(), "Team " + std::to_string(version));
    expect_room_for_upload(database, ala, whole(), 0);
    enter("ala", version);
    leave_team(database, ala, whole());
  }
  EXPECT_THROW(expect_room_for_upload(database, ala, whole(), 0), QuotaExceeded);
  EXPECT_THROW(found_team(database, ala, whole(), "Team 4"), QuotaExceeded);
}

TEST_F(Course, AMilestoneTakesEveryOtherSeatOfALargerTable) {
  league = create_league(database, "poker", test::catalogue().named("holdem"), {"deals=3", "ladder_repeat=0"}).id;
  // A bot that always folds finishes above all but one of those that call each other.
  milestone("first", 2, 95);
  enter("ala", 1);
  enter("ola", 3);
  EXPECT_EQ(marks(), "ala:- ola:+");
  const std::vector<Bot>& bots = player.history.at(0).bots;
  ASSERT_GT(bots.size(), 2);
  EXPECT_EQ(std::ranges::count(bots, bots[1].program, &Bot::program), bots.size() - 1);
}

TEST_F(Course, AnAttemptThatTheHostSpoilsIsATroubleAndPlaysOnLater) {
  milestone("first", 1);
  enter("ala", 2);
  player.spoils = [](const Fixture& fixture) { return fixture.number == 3; };
  EXPECT_EQ(marks(), "ala:-");
  EXPECT_EQ(attempts_open(database, league), 1);
  EXPECT_EQ(troubles(database).at(0).what.code, "trouble.attempts");
  player.spoils = nullptr;
  set_paused(database, false);
  EXPECT_EQ(marks(), "ala:+");
}

TEST_F(Course, OneLeagueCanBePausedWhileAnotherPlays) {
  const auto fill = [&] {
    set({"deals=2", "ladder_repeat=1"});
    enter("ala", 1);
    enter("ola", 2);
  };
  fill();
  milestone("first", 0);
  const LeagueId paused = league;
  start_round(database, paused, {});
  set_paused(database, paused, true);
  league = create_league(database, "other", test::catalogue().named("blef"), {}).id;
  fill();
  run();
  EXPECT_EQ(player.history.size(), 1);
  EXPECT_FALSE(has_play_due(database));
  set_paused(database, league = paused, false);
  EXPECT_EQ(marks(), "ala:+ ola:+");
  EXPECT_EQ(table(), "ola:4 ala:0");
}

TEST_F(Course, LeavingATeamLosesNobodysResults) {
  const Account ala = pupil("ala");
  const Account ola = pupil("ola");
  const Account ela = pupil("ela");
  milestone("first", 1);
  milestone("second", 3);
  milestone("third", 5);
  enter("ala", 2);
  enter("guest", 0);
  play_round();
  const EntrantId owls = team("Owls", {ala, ola}).id;
  EXPECT_EQ(marks(), "ala:+-- ola:--- ela:--- guest:---");
  enter("ola", 4);
  play_round();
  EXPECT_EQ(marks(), "ala:++- ola:++- ela:--- guest:---");
  EXPECT_EQ(table(), "ala:4 Owls:4 guest:0");

  // A mistake that is undone leaves no mark behind.
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  team("Owls", {ela});
  remove_from_team(database, owls, ela);
  remove_from_team(database, owls, ala);
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  enter("ola", 6);
  EXPECT_EQ(marks(), "ala:++- ola:+++ ela:--- guest:---");
  EXPECT_EQ(entrant_named(database, league, "ala").status, Entrant::Status::active);

  remove_from_team(database, owls, ola);
  EXPECT_EQ(entrant_by_id(database, owls).status, Entrant::Status::withdrawn);
  EXPECT_EQ(marks(), "ala:++- ola:+++ ela:--- guest:---");
  EXPECT_EQ(table(), "ala:4 Owls:4 guest:0");
  EXPECT_EQ(team("Owls", {ola}).status, Entrant::Status::active);
}

TEST_F(Course, InvitationsKeepToTheSizeTheMembersAndTheDeadline) {
  const Account ala = pupil("ala", "3b");
  const Account ola = pupil("ola", "3 B");
  const Account ela = pupil("ela", "3b");
  pupil("stranger", "4c");
  EXPECT_THROW(found_team(database, ala, whole(), "Owls"), Forbidden);
  set({"team_size=2", "members=3b"});
  EXPECT_THROW(found_team(database, ala, whole(), "ola"), Refusal);
  found_team(database, ala, whole(), "Owls");
  EXPECT_THROW(found_team(database, ela, whole(), "owls"), Refusal);
  EXPECT_THROW(invite(database, ala, whole(), "stranger"), UsageError);
  EXPECT_THROW(accept_invitation(database, ola, whole(), "Owls"), Refusal);
  invite(database, ala, whole(), "ola");
  EXPECT_THROW(invite(database, ala, whole(), "ela"), Refusal);
  decline_invitation(database, ola, whole(), "Owls");
  invite(database, ala, whole(), "ela");
  accept_invitation(database, ela, whole(), "Owls");
  EXPECT_EQ(team_named(database, league, "Owls").members.size(), 2);

  change_status("Owls", Entrant::Status::disqualified);
  EXPECT_THROW(leave_team(database, ela, whole()), Forbidden);
  change_status("Owls", Entrant::Status::active);
  set({"deadline=2020-01-01 12:00"});
  EXPECT_THROW(leave_team(database, ela, whole()), Forbidden);
}

TEST_F(Course, ATeamOutlivesAMembersAccountAndTheHistoryForgetsTheName) {
  team("Owls", {pupil("ala"), pupil("ola")});
  pupil("twin");
  const SubmissionId sent = enter("ala", 1);
  merge_people(database, "ola", "twin");
  delete_account(database, "ala", programs);
  EXPECT_TRUE(submission_by_id(database, sent).upload);
  EXPECT_EQ(team_from(database, team_named(database, league, "Owls")).members.at(0).name, "twin");
  for (const HistoryEntry& entry : history_of(database, league, Setting::kNoLimit, 100))
    EXPECT_EQ(entry.what.text().find("ala"), std::string::npos) << entry.what.text();
  delete_account(database, "twin", programs);
  EXPECT_FALSE(submission_by_id(database, sent).upload);
  EXPECT_TRUE(teams_in(database, league).empty());
}

}  // namespace
}  // namespace liga::league
