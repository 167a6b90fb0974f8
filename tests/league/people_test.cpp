#include "liga/league/accounts/people.hpp"

#include <gmock/gmock.h>

#include "liga/core/text.hpp"
#include "liga/league/accounts/class_import.hpp"
#include "liga/league/accounts/names.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "site.hpp"

namespace liga::league {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class People : public Site {
 protected:
  ImportPlan plan(const std::string& text, const ImportAnswers& answers = {}) {
    return plan_import(database, read_pupils(lay_out_list(text)), answers);
  }

  // "7: same new skip; 3b:4b: same new skip"
  std::string questions(const std::string& text) {
    std::vector<std::string> all;
    for (const ImportQuestion& question : plan(text).questions) {
      all.push_back(question.key + ":");
      for (const ImportQuestion::Choice& choice : question.choices) all.back() += " " + choice.value;
    }
    return join(all, "; ");
  }

  // Every import of these tests is also shown to leave nothing for a second one to do.
  void take(const std::string& text, const ImportAnswers& answers = {}) {
    apply_import(database, read_pupils(lay_out_list(text)), answers, plan(text, answers), [](const auto&) {});
    const ImportPlan again = plan(text, answers);
    EXPECT_EQ(again.count(PlannedRow::Outcome::same) + again.count(PlannedRow::Outcome::skipped),
              std::ssize(again.rows));
  }

  // "player1=Ala Kot/3b/7; ..."
  std::string everyone() {
    std::vector<std::string> all;
    for (const Account& one : all_accounts(database))
      all.push_back(one.name + "=" + one.real_name + "/" + one.school_class +
                    (one.student_id.empty() ? "" : "/" + one.student_id));
    return join(all, "; ");
  }
};

TEST_F(People, AnIdIdentifiesAPupil) {
  take("Student ID,Name,Class\n007,Jan Kowalsky,3b\n8,Ala Kot,3a\n");
  take("Student ID,Name,Class\n9,Ala Kot,4b\n8.0,Ala Nowak,4a\n7,Jan Kowalski,4b\n");
  EXPECT_EQ(everyone(), "player1=Jan Kowalski/4b/007; player2=Ala Nowak/4a/8; player3=Ala Kot/4b/9");
  EXPECT_EQ(questions("ID,Name,Class\n7,Ola Lis,1a\n"), "2: same skip");
  EXPECT_EQ(questions("ID,Name,Class\n70,Jan Kowalski,4b\n"), "2: same new skip");
  EXPECT_THAT([&] { plan("ID,Name\n1,Ala\n01,Ola\n"); }, ThrowsMessage<Refusal>(HasSubstr("rows 2 and 3")));
}

TEST_F(People, ACorrectedNameIsAskedAbout) {
  take("Name,Class\nJan Kowalsky,3b\nLukasz Zolc,3b\nAla Kot,3b\nOla Lis,3b\n");
  const std::string corrected =
      "Name,Class\nJan Kowalski,3b\nŁukasz Żółć,3b\nAla Nowak,3b\nLis Ola,3 B\nIza Sroka,3b\n";
  EXPECT_EQ(questions(corrected), "2: same new skip; 3: same new skip; 4: same new skip");
  EXPECT_THROW(take(corrected, {{"2", "same"}}), Refusal);
  EXPECT_THROW(plan(corrected, {{"2", "yes"}}), UsageError);
  take(corrected, {{"4", "new"}, {"all", "same"}});
  EXPECT_EQ(everyone(),
            "player1=Jan Kowalski/3b; player2=Łukasz Żółć/3b; player3=Ala Kot/3b; player4=Lis Ola/3b; "
            "player5=Ala Nowak/3b; player6=Iza Sroka/3b");
  EXPECT_EQ(plan(corrected).absent.at(0).real_name, "Ala Kot");
  EXPECT_EQ(questions("Name,Class\nJan Wrona,3b\n"), "");
}

TEST_F(People, OneAnswerForAllGivesNobodyAnotherPupilsAccount) {
  take("Name,Class,Nickname,ID\nAla Kot,3b,,\nJan Nowak,3b,,\nIza Sroka,3b,owl,\nEwa Bąk,3b,,7\nAdam Wilk,3b,,\n");
  const ImportPlan asked =
      plan("Name,Class,Nickname,ID\nAla Kot,3b,,\nJan Wrona,3b,,\nOla Lis,3b,owl,\nPiotr Kruk,3b,,7\nAdam Wilc,3b,,\n",
           {{"all", "same"}});
  std::vector<std::string> answers;
  for (const ImportQuestion& question : asked.questions) answers.push_back(question.key + "=" + question.answer);
  EXPECT_THAT(answers, testing::ElementsAre("3=", "4=", "5=", "6=same"));
}

TEST_F(People, SomeoneWhoSignedUpUnderTheirRealNameIsAskedAbout) {
  add_account(database, {"Lukasz Zolc", "his own password"}, AccountCreator::newcomer);
  EXPECT_EQ(questions("Name\nŻółć Łukasz\n"), "2: same new skip");
}

TEST_F(People, AnOldListDoesNotUndoARenaming) {
  const std::string list = "Name,Nickname\nAla Kot,rude\nOla Lis,\n";
  take(list);
  rename_account(database, "rude", "polite");
  rename_account(database, "player1", "fox");
  take(list + "Iza Sroka,\n");
  EXPECT_EQ(everyone(), "polite=Ala Kot/; fox=Ola Lis/; player2=Iza Sroka/");
}

TEST_F(People, AColumnOfGroupsYieldsToTheClassInATitle) {
  take("Klasa 2a\nImię i nazwisko;Grupa\nAla Kot;1\n");
  take("Imię i nazwisko;Grupa\nOla Lis;L3\n");
  take("Klasa 2a\nImię i nazwisko;Grupa/klasa\nIza Sroka;2b\n");
  EXPECT_EQ(everyone(), "player1=Ala Kot/2a; player2=Ola Lis/L3; player3=Iza Sroka/2b");
}

TEST_F(People, AClassMovesUpWithOneAnswer) {
  take("Name,Class\nJan Nowak,3b\nJan Nowak,3b\nAla Kot,3b\nOla Lis,3b\n");
  const std::string next_year = "Name,Class\nJan Nowak,4b\nJan Nowak,4b\nAla Kot,4b\nOla Lis,4b\n";
  EXPECT_EQ(questions(next_year), "3b:4b: same new skip");
  take(next_year, {{"3b:4b", "same"}, {"5", "new"}});
  EXPECT_EQ(everyone(),
            "player1=Jan Nowak/4b; player2=Jan Nowak/4b; player3=Ala Kot/4b; player4=Ola Lis/3b; player5=Ola Lis/4b");
}

TEST_F(People, NamesakesAreNotGivenIdsByChance) {
  take("Name,Class\nJan Nowak,3b\nJan Nowak,3b\n");
  const std::string with_ids = "Name,Class,ID\nJan Nowak,3b,1\nJan Nowak,3b,2\n";
  EXPECT_EQ(questions(with_ids), "2: @player1 @player2 new skip; 3: @player1 @player2 new skip");
  EXPECT_THROW(plan(with_ids, {{"all", "@player1"}}), Refusal);
  take(with_ids, {{"2", "@player2"}, {"3", "@player1"}});
  EXPECT_EQ(everyone(), "player1=Jan Nowak/3b/2; player2=Jan Nowak/3b/1");
}

TEST_F(People, NicknamesFollowACorrectedList) {
  take("Name,Class,Nickname\nAla Kot,3b,owl\nJan Kowalsky,3b,fox\n");
  enter("owl", 1);
  take("Name,Class,Nickname\nAla Kot,4b,owl\nJan Kowalski,4b,fox\n");
  take(
      "Name,Class,Nickname\nAla Kot,4b,fox\nJan Kowalski,4b,wolf\nOla Lis,4b,owl\nIza Sroka,4b,\nEwa Bąk,4b,player1\n");
  EXPECT_EQ(everyone(),
            "fox=Ala Kot/4b; wolf=Jan Kowalski/4b; owl=Ola Lis/4b; player2=Iza Sroka/4b; player1=Ewa Bąk/4b");
  EXPECT_EQ(table(), "fox:0");
}

TEST_F(People, AnEntrantIsAdoptedOnlyWhenTheOrganiserSaysSo) {
  for (const char* name : {"owl", "fox", "Lukasz Zolc"}) enter(name, 1);
  const std::string list = "Name,Nickname\nAla Kot,owl\nOla Lis,fox\nŁukasz Żółć,\n";
  EXPECT_EQ(questions(list), "2: same new skip; 3: same new skip; 4: same new skip");
  take(list, {{"3", "new"}, {"all", "same"}});
  EXPECT_EQ(everyone(), "owl=Ala Kot/; player1=Ola Lis/; player2=Łukasz Żółć/");
  EXPECT_THAT(unowned_entrants(database), testing::ElementsAre("fox"));
  EXPECT_EQ(table(), "fox:0 owl:0 player2:0");
}

TEST_F(People, APlanThatNoLongerHoldsIsNotApplied) {
  const std::string text = "Name\nAla Kot\n";
  const ImportPlan early = plan(text);
  take(text);
  EXPECT_THROW(apply_import(database, read_pupils(lay_out_list(text)), {}, early, [](const auto&) {}), Refusal);
  EXPECT_EQ(everyone(), "player1=Ala Kot/");
}

TEST_F(People, AnUnknownNameMakesNoEntrantWhereThereIsAClassList) {
  EXPECT_EQ(name_to_submit_under(database, "Guest", NewEntrant::only_without_class_list), "Guest");
  take("ID,Name\n12,Łukasz Żółć\n13,Ala Kot\n");
  for (const char* typed : {"żółć łukasz", "012"})
    EXPECT_EQ(name_to_submit_under(database, typed, NewEntrant::only_without_class_list), "player1");
  for (const char* typed : {"Zolc Lukasz", "Lukas Zolc"}) {
    EXPECT_THAT([&] { name_to_submit_under(database, typed, NewEntrant::only_without_class_list); },
                ThrowsMessage<UsageError>(HasSubstr("Łukasz Żółć (player1)")));
  }
  EXPECT_EQ(name_to_submit_under(database, "Guest", NewEntrant::wanted), "Guest");
  EXPECT_THROW(name_to_submit_under(database, "Ala Kot", NewEntrant::wanted), UsageError);
}

TEST_F(People, TwoAccountsBecomeOne) {
  take("ID,Name,Class\n12,Ala Kot,3b\n13,Ola Lis,3b\n");
  add_account(database, {"Sowa", "her own password"}, AccountCreator::newcomer);
  enter("player1", 3);
  enter("player2", 1);
  play_round();
  enter("Sowa", 2);
  EXPECT_THROW(merge_people(database, "player1", "player2"), Refusal);
  EXPECT_THROW(merge_people(database, "Sowa", "sowa"), Refusal);
  EXPECT_THROW(merge_people(database, "nobody", "Sowa"), UsageError);
  merge_people(database, "Ala Kot", "Sowa");
  EXPECT_EQ(everyone(), "player2=Ola Lis/3b/13; Sowa=Ala Kot/3b/12");
  EXPECT_EQ(table(), "Sowa:4 player2:0");
  EXPECT_TRUE(check_password(database, "Sowa", "her own password"));
  EXPECT_THROW(edit_account(database, "Sowa", {.student_id = "013"}), Refusal);
}

TEST_F(People, WhatAMergeLeavesBehindCannotBeReinstated) {
  take("Name\nAla Kot\nOla Lis\n");
  enter("player1", 3);
  enter("player2", 1);
  play_round();
  const EntrantId left = entrants_called(database, "player2").at(0).id;
  merge_people(database, "player2", "player1");
  EXPECT_THAT([&] { set_status(database, left, Entrant::Status::active); },
              ThrowsMessage<Refusal>(HasSubstr("cannot play again")));
}

TEST_F(People, NewSlipsSpareThoseWhoChoseAPassword) {
  take("Name,Class\nAla Kot,3b\nOla Lis,3b\nJan Nowak,3b\nIza Sroka,3a\n");
  set_password(database, "player1", "her own password");
  set_password(database, "player3", "he has forgotten it");
  reset_password(database, "player3", first_password());
  enter("player2", 1);
  std::vector<std::string> renewed;
  renew_first_passwords(database, "3B", [&](const std::vector<IssuedPassword>& all) {
    for (const IssuedPassword& one : all) renewed.push_back(one.account.name);
  });
  EXPECT_THAT(renewed, testing::ElementsAre("player2", "player3"));
  EXPECT_TRUE(check_password(database, "player1", "her own password"));
}

}  // namespace
}  // namespace liga::league
