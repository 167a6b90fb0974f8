#include "liga/league/accounts/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "liga/core/csv.hpp"
#include "liga/core/names.hpp"
#include "liga/core/secrets.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/league/standings/standings.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {
namespace {

std::vector<Account> pupils_of(Database& database, std::string_view school_class) {
  std::vector<Account> all = store::accounts(database);
  std::erase_if(all, [&](const Account& account) {
    return account.is_staff() || (!school_class.empty() && class_key(account.school_class) != class_key(school_class));
  });
  return all;
}

}  // namespace

std::string csv_of(const std::vector<IssuedPassword>& enrolled, Locale locale) {
  std::string text = csv_headings({"real_name", "class", "nickname", "password"}, locale) + "\r\n";
  for (const auto& [account, password] : enrolled) {
    text += fmt::format("{},{},{},{}\r\n", csv_text(account.real_name), csv_text(account.school_class),
                        csv_text(account.name), password);
  }
  return csv_start(text) + text;
}

std::vector<IssuedPassword> still_valid(Database& database, const std::vector<IssuedPassword>& enrolled) {
  std::vector<IssuedPassword> valid;
  for (const auto& [account, password] : enrolled) {
    const auto stored = store::find_account(database, account.id);
    if (stored && stored->password_hash == account.password_hash) valid.push_back({*stored, password});
  }
  return valid;
}

std::vector<std::string> class_names(Database& database) {
  std::map<std::string, std::string> by_key;
  for (const Account& account : pupils_of(database, "")) {
    if (!account.school_class.empty()) by_key.try_emplace(class_key(account.school_class), account.school_class);
  }
  const auto names = std::views::values(by_key);
  return {names.begin(), names.end()};
}

std::vector<RollEntry> class_roll(Database& database, LeagueId league, std::string_view school_class) {
  const Transaction snapshot(database, Transaction::For::reading);
  const std::vector<Standing> table = standings(database, league);
  std::map<EntrantId, SubmissionCounts> sent = store::submission_counts(database, league);
  std::map<std::string, int> bearers;
  for (const Account& account : pupils_of(database, "")) ++bearers[person_key(without_accents(account.real_name))];
  std::vector<RollEntry> roll;
  for (const Account& account : pupils_of(database, school_class)) {
    RollEntry& entry = roll.emplace_back(RollEntry{account, entrant_of(database, account, league)});
    entry.has_namesake = !account.real_name.empty() && bearers[person_key(without_accents(account.real_name))] > 1;
    if (!entry.entrant) continue;
    entry.sent = sent[entry.entrant->id];
    const auto row = std::ranges::find(table, entry.entrant->id, &Standing::entrant);
    if (row != table.end()) entry.standing = *row;
  }
  return roll;
}

bool takes_part(const League& league, const RollEntry& pupil) {
  return pupil.entrant || is_member(league, pupil.account.school_class);
}

std::vector<RollEntry> class_roll(Database& database, const League& league, std::string_view school_class,
                                  const Account& reader) {
  std::vector<RollEntry> roll = class_roll(database, league.id, school_class);
  if (!may(reader, Right::manage_people))
    std::erase_if(roll, [&](const RollEntry& entry) { return !takes_part(league, entry); });
  return roll;
}

void renew_first_passwords(Database& database, std::string_view school_class, const PasswordReceiver& hand_over) {
  const auto is_due = [](const Account& account) { return !account.disabled && !account.own_password; };
  std::map<AccountId, std::pair<std::string, std::string>> passwords_and_hashes;
  for (const Account& account : pupils_of(database, school_class)) {
    if (!is_due(account)) continue;
    throw_if_interrupted();
    const std::string password = first_password();
    passwords_and_hashes[account.id] = {password, hash_password(password)};
  }
  // Someone may have chosen a password while those were made.
  Transaction transaction(database);
  std::vector<IssuedPassword> renewed;
  for (Account& account : pupils_of(database, school_class)) {
    const auto made = passwords_and_hashes.find(account.id);
    if (made == passwords_and_hashes.end() || !is_due(account)) continue;
    account.password_hash = made->second.second;
    store::update_account(database, account);
    store::delete_tokens(database, account.id);
    renewed.push_back({std::move(account), made->second.first});
  }
  if (!renewed.empty())
    note_in_history(database, {{}, {"history.passwords_renewed", {{"count", std::ssize(renewed)}}}});
  hand_over(renewed);
  transaction.commit();
}

std::string csv_of(const std::vector<RollEntry>& roll, Locale locale) {
  const bool has_ids = std::ranges::any_of(roll, [](const RollEntry& one) { return !one.account.student_id.empty(); });
  std::string text =
      csv_headings({"real_name", "class", "nickname", "submissions", "admitted", "place", "points", "status"}, locale) +
      (has_ids ? "," + csv_headings({"student_id"}, locale) : "") + "\r\n";
  for (const auto& [account, entrant, sent, row, has_namesake] : roll) {
    text += fmt::format("{},{},{},{},{},{},{}{}\r\n", csv_text(account.real_name), csv_text(account.school_class),
                        csv_text(account.name), sent.submissions, sent.admitted,
                        row ? fmt::format("{},{}", row->rank, row->points) : ",",
                        entrant ? csv_word("status", name_of(entrant->status), locale) : "",
                        has_ids ? "," + csv_text(account.student_id) : "");
  }
  return csv_start(text) + text;
}

}  // namespace liga::league
