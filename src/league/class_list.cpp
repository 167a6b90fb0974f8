#include "liga/league/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/league/contestant.hpp"
#include "liga/league/csv.hpp"
#include "liga/league/standings.hpp"

namespace liga::league {
namespace {

std::string class_key(std::string_view name) { return replace_all(name_key(name), " ", ""); }

// The same whichever way round the names are written.
std::string identity_of(const Pupil& pupil) {
  const std::string name = name_key(replace_all(pupil.real_name, ",", " "));
  std::multiset<std::string_view> words;
  std::ranges::copy(split(name, ' '), std::inserter(words, words.end()));
  return join({words.begin(), words.end()}, " ") + '\n' + class_key(pupil.school_class);
}

}  // namespace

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
      throw Refusal(
          fmt::format("nobody was added: the nickname '{}' of {} is taken", one.account.name, one.account.real_name));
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

std::string csv_of_class(Database& database, LeagueId league, std::string_view school_class) {
  const store::Transaction snapshot(database, store::Transaction::For::reading);
  const std::vector<Standing> table = standings(database, league);
  std::string text = "real_name,class,nickname,submissions,admitted,place,points\r\n";
  for (const Account& account : store::accounts(database)) {
    if (account.organises() || (!school_class.empty() && class_key(account.school_class) != class_key(school_class)))
      continue;
    const auto entrant = entrant_of(database, account, league);
    const std::vector<Submission> sent =
        entrant ? store::submissions_of(database, entrant->id) : std::vector<Submission>();
    const auto row = entrant ? std::ranges::find(table, entrant->id, &Standing::entrant) : table.end();
    text += fmt::format("{},{},{},{},{},{}\r\n", csv_text(account.real_name), csv_text(account.school_class),
                        csv_text(account.name), sent.size(),
                        std::ranges::count(sent, Submission::Status::admitted, &Submission::status),
                        row == table.end() ? "," : fmt::format("{},{}", row->rank, row->points));
  }
  return csv_start(text) + text;
}

}  // namespace liga::league
