// Stores what the plan of an import says.
#include <fmt/core.h>

#include "accounts/import_teams.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/accounts/class_import.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {
namespace {

std::vector<IssuedPassword> prepare_newcomers(const ImportPlan& plan) {
  std::vector<IssuedPassword> enrolled;
  for (const PlannedRow& row : plan.rows) {
    if (row.outcome != PlannedRow::Outcome::added) continue;
    throw_if_interrupted();
    const std::string password = first_password();
    enrolled.push_back({prepare_account({.name = row.after.nickname,
                                         .password = password,
                                         .real_name = row.after.real_name,
                                         .school_class = row.after.school_class,
                                         .student_id = row.after.student_id}),
                        password});
  }
  return enrolled;
}

void store_changed_pupils(Database& database, const ImportPlan& plan) {
  std::vector<Account> changed;
  for (const PlannedRow& row : plan.rows) {
    if (row.outcome != PlannedRow::Outcome::changed) continue;
    Account& account = changed.emplace_back(account_named(database, row.before.nickname));
    // One pupil may take the nickname that another gives up, so all let go of theirs first. No nickname has a tab.
    account.name = fmt::format("\t{}\t.", number_of(account.id));
    store_with_entrants(database, account);
    account.name = row.after.nickname;
    account.real_name = row.after.real_name;
    account.school_class = row.after.school_class;
    account.student_id = row.after.student_id;
  }
  for (const Account& account : changed) store_with_entrants(database, account);
}

void store_newcomers(Database& database, const ImportPlan& plan, std::vector<IssuedPassword>& enrolled) {
  auto next = enrolled.begin();
  for (const PlannedRow& row : plan.rows) {
    if (row.outcome != PlannedRow::Outcome::added) continue;
    Account& account = (next++)->account;
    account.id = store::add_account(database, account);
    if (row.entrant.empty()) continue;
    for (Entrant& entrant : entrants_called(database, row.entrant)) {
      if (!entrant.is_owned()) give_entrant(database, std::move(entrant), account);
    }
  }
}

}  // namespace

void apply_import(Database& database, const ClassList& list, const ImportAnswers& answers, const ImportPlan& plan,
                  const PasswordReceiver& hand_over) {
  if (const std::int64_t open = plan.count(PlannedRow::Outcome::undecided); open > 0)
    throw Refusal(Message{"import.undecided", {{"count", open}}});
  // Hashing is slow, so it is done before the lock is taken.
  std::vector<IssuedPassword> enrolled = prepare_newcomers(plan);
  Transaction transaction(database);
  if (plan_import(database, list, answers).rows != plan.rows) throw Refusal(Message{"import.stale"});
  store_changed_pupils(database, plan);
  store_newcomers(database, plan, enrolled);
  if (const std::int64_t changed = plan.count(PlannedRow::Outcome::changed); changed > 0 || !enrolled.empty())
    note_in_history(database, {{}, {"history.imported", {{"added", std::ssize(enrolled)}, {"changed", changed}}}});
  store_teams(database, plan);
  hand_over(enrolled);
  transaction.commit();
}

}  // namespace liga::league
