#include "liga/league/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "liga/core/secrets.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/league/contestant.hpp"
#include "liga/league/csv.hpp"
#include "liga/league/standings.hpp"

namespace liga::league {
namespace {

std::string identity_of(const Pupil& pupil) {
  return person_key(pupil.real_name) + '\n' + class_key(pupil.school_class);
}

std::vector<Account> pupils_of(Database& database, std::string_view school_class) {
  std::vector<Account> all = store::accounts(database);
  std::erase_if(all, [&](const Account& account) {
    return account.organises() || (!school_class.empty() && class_key(account.school_class) != class_key(school_class));
  });
  return all;
}

}  // namespace

std::string class_key(std::string_view name) { return replace_all(name_key(name), " ", ""); }

void import_class(Database& database, const std::vector<Pupil>& pupils,
                  const std::function<void(const std::vector<Enrolled>&)>& hand_over) {
  // Namesakes in one class are told apart by their nicknames, or else by their order.
  std::map<std::string, int> seen;
  std::set<std::string> known;
  for (const Account& account : store::accounts(database)) {
    const std::string identity = identity_of({account.real_name, account.school_class});
    known.insert(account.import_key ? *account.import_key : fmt::format("{}\n{}", identity, ++seen[identity]));
  }
  seen.clear();
  std::vector<Enrolled> enrolled;
  for (const Pupil& pupil : pupils) {
    const std::string identity = identity_of(pupil);
    const std::string by_order = fmt::format("{}\n{}", identity, ++seen[identity]);
    const std::string key = pupil.nickname.empty() ? by_order : identity + "\n=" + name_key(pupil.nickname);
    if (known.contains(key) || known.contains(by_order)) continue;
    throw_if_interrupted();
    const std::string password = first_password();
    Account account = prepare_account(
        {pupil.nickname.empty() ? "player" : pupil.nickname, password, pupil.real_name, pupil.school_class});
    account.import_key = key;
    if (pupil.nickname.empty()) account.name.clear();
    enrolled.push_back({std::move(account), password});
  }

  store::Transaction transaction(database);
  std::int64_t number = 0;
  const auto is_listed = [&](const std::string& name) {
    return std::ranges::any_of(pupils, [&](const Pupil& pupil) { return ascii_lower(pupil.nickname) == name; });
  };
  for (Enrolled& one : enrolled) {
    // Nicknames are public, so one that is made up says nothing of the real name.
    while (one.account.name.empty()) {
      if (std::string name = fmt::format("player{}", ++number); !is_name_taken(database, name) && !is_listed(name))
        one.account.name = std::move(name);
    }
    if (store::find_account(database, one.account.name)) {
      throw Refusal(Message{"class_list.taken", {{"nickname", one.account.name}, {"name", one.account.real_name}}});
    }
    one.account = insert_account(database, one.account, Creator::organiser);
  }
  hand_over(enrolled);
  transaction.commit();
}

std::string csv_of(const std::vector<Enrolled>& enrolled) {
  std::string text = "real_name,class,nickname,password\r\n";
  for (const auto& [account, password] : enrolled) {
    text += fmt::format("{},{},{},{}\r\n", csv_text(account.real_name), csv_text(account.school_class),
                        csv_text(account.name), password);
  }
  return csv_start(text) + text;
}

std::vector<std::string> class_names(Database& database) {
  std::map<std::string, std::string> by_key;
  for (const Account& account : pupils_of(database, "")) {
    if (!account.school_class.empty()) by_key.try_emplace(class_key(account.school_class), account.school_class);
  }
  std::vector<std::string> names;
  for (const auto& entry : by_key) names.push_back(entry.second);
  return names;
}

std::vector<RollEntry> class_roll(Database& database, LeagueId league, std::string_view school_class) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  const std::vector<Standing> table = standings(database, league);
  std::map<EntrantId, store::Sent> sent = store::sent_by_entrant(database, league);
  std::map<std::string, int> bearers;
  for (const Account& account : pupils_of(database, "")) ++bearers[person_key(account.real_name)];
  std::vector<RollEntry> roll;
  for (const Account& account : pupils_of(database, school_class)) {
    RollEntry& entry = roll.emplace_back(RollEntry{account, entrant_of(database, account, league)});
    entry.has_namesake = !account.real_name.empty() && bearers[person_key(account.real_name)] > 1;
    if (!entry.entrant) continue;
    entry.sent = sent[entry.entrant->id];
    const auto row = std::ranges::find(table, entry.entrant->id, &Standing::entrant);
    if (row != table.end()) entry.standing = *row;
  }
  return roll;
}

std::vector<Enrolled> renew_first_passwords(Database& database, std::string_view school_class) {
  std::vector<Enrolled> renewed;
  for (Account& account : pupils_of(database, school_class)) {
    if (account.disabled || !store::entrants_of(database, account.id).empty()) continue;
    Enrolled& one = renewed.emplace_back(Enrolled{std::move(account), first_password()});
    one.account.password_hash = hash_password(one.password);
  }
  store::Transaction transaction(database);
  for (const Enrolled& one : renewed) {
    store::update_account(database, one.account);
    store::delete_tokens(database, one.account.id);
  }
  transaction.commit();
  return renewed;
}

std::string csv_of_class(Database& database, LeagueId league, std::string_view school_class) {
  std::string text = "real_name,class,nickname,submissions,admitted,place,points,status\r\n";
  for (const auto& [account, entrant, sent, row, has_namesake] : class_roll(database, league, school_class)) {
    text +=
        fmt::format("{},{},{},{},{},{},{}\r\n", csv_text(account.real_name), csv_text(account.school_class),
                    csv_text(account.name), sent.submissions, sent.admitted,
                    row ? fmt::format("{},{}", row->rank, row->points) : ",", entrant ? name_of(entrant->status) : "");
  }
  return csv_start(text) + text;
}

}  // namespace liga::league
