#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/accounts/class_list.hpp"
#include "liga/league/accounts/list_reading.hpp"

// Imports a class list in three steps: a plan is made, shown and applied. Planning changes nothing, and a list that has
// been applied plans no further change.
namespace liga::league {

// The organiser's answers, by the keys of the questions. A row's number is a key too where the row is part of a
// question about a whole class, and "all" answers each remaining question that offers its choice. Only "same" for two
// different names is never taken from "all".
using ImportAnswers = std::map<std::string, std::string>;
constexpr std::string_view kAllQuestions = "all";

// A question to the organiser about rows that Liga cannot match by itself.
struct ImportQuestion {
  struct Choice {
    std::string value;  // "same", "new", "skip", or "@" and the nickname that is meant
    Message label;
  };

  std::string key;  // a row's number, or "3b:4b" for those who may have moved from one class to another
  Message text;
  std::vector<Choice> choices;
  std::string answer;  // empty while it is open
};

// How a pupil gets into their listed team in one league.
struct TeamChange {
  std::string league;
  std::string earlier_team;  // empty if they are in none
  bool is_rename = false;    // the earlier team takes the listed name, and keeps its results

  bool operator==(const TeamChange&) const = default;
};

// What the import will do with one row of the list.
struct PlannedRow {
  enum class Outcome { added, changed, same, skipped, undecided };

  std::int64_t row = 0;
  Outcome outcome = Outcome::undecided;
  std::optional<AccountId> account;  // the one that the pupil already has
  PersonDetails before;              // as that account is now
  PersonDetails after;
  std::string entrant;         // the name of an entrant with no account, which the new account gets
  std::string taken_nickname;  // the list asks for this one, but someone else has it
  std::string team{};
  std::vector<TeamChange> team_changes{};  // one for each league in which the pupil is not yet in that team
  bool has_no_league = false;              // no league takes the pupil's class, so the team is not made

  // Returns details for the preview, such as the pupil's earlier name.
  [[nodiscard]] std::vector<Message> remarks() const;
  bool operator==(const PlannedRow&) const = default;
};

std::string_view name_of(PlannedRow::Outcome outcome);

struct ImportPlan {
  std::vector<PlannedRow> rows;  // one for each pupil of the list
  std::vector<ImportQuestion> questions;
  std::vector<PersonDetails> absent;  // they are in a class of the list but not on it, and stay as they are
  std::string fingerprint;            // equal for two plans that differ in nothing but their answers

  [[nodiscard]] std::int64_t count(PlannedRow::Outcome outcome) const;
  // Returns a sentence that says how many rows have each outcome.
  [[nodiscard]] Message summary() const;
};

// Throws Refusal for a list that gives one id or nickname to two pupils, or answers that give them one account. Throws
// UsageError for an answer that its question does not offer. An answer to no question is ignored, so that the same
// command can be run twice.
ImportPlan plan_import(Database& database, const ClassList& list, const ImportAnswers& answers = {});

// Carries out `plan`, which was made from `list` and `answers`, wholly or not at all. Throws Refusal if it has an open
// question, or if the accounts have changed so that it no longer holds.
void apply_import(Database& database, const ClassList& list, const ImportAnswers& answers, const ImportPlan& plan,
                  const PasswordReceiver& hand_over);

}  // namespace liga::league
