#include "liga/league/accounts/names.hpp"

#include <algorithm>

#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {

std::string person_key(std::string_view real_name) {
  const std::string name = name_key(replace_all(real_name, ",", " "));
  std::vector<std::string_view> words = split(name, ' ');
  std::ranges::sort(words);
  return join({words.begin(), words.end()}, " ");
}

std::string student_id_key(std::string_view id) {
  std::string key = name_key(id);
  const std::string digits = key.ends_with(".0") ? key.substr(0, key.size() - 2) : key;
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) return key;
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

std::string clean_unless_empty(const std::string& text, const char* what) {
  return trim(text).empty() ? "" : clean_name(text, what);
}

std::vector<Entrant> entrants_called(Database& database, std::string_view name) {
  std::vector<Entrant> found;
  for (const League& league : store::leagues(database)) {
    if (auto entrant = store::find_entrant(database, league.id, name)) found.push_back(std::move(*entrant));
  }
  return found;
}

bool is_name_taken(Database& database, std::string_view name) {
  return store::find_account(database, name) || !entrants_called(database, name).empty();
}

void expect_unambiguous(Database& database, std::string_view name, const std::vector<Account>& people) {
  const std::optional<Account> account = store::find_account(database, name);
  const std::vector<Entrant> entrants = entrants_called(database, name);
  const auto goes_by_it = [&](const Account& person) {
    const auto is_others = [&](const Entrant& entrant) { return entrant.is_team && !entrant.belongs_to(person.id); };
    return account ? account->id == person.id : std::ranges::none_of(entrants, is_others);
  };
  if (!people.empty() && std::ranges::none_of(people, goes_by_it))
    throw UsageError(Message{"name.ambiguous", {{"name", excerpt(name)}, {"nickname", people.front().name}}});
}

std::string public_name(Database& database, std::string_view typed) {
  const std::string key = person_key(typed);
  if (key.empty() || store::find_account(database, typed)) return std::string(typed);
  const std::string id = student_id_key(typed);
  std::vector<Account> people = store::accounts(database);
  std::erase_if(people, [&](const Account& account) {
    return person_key(account.real_name) != key && student_id_key(account.student_id) != id;
  });
  expect_unambiguous(database, typed, people);
  if (is_name_taken(database, typed)) return std::string(typed);
  if (people.size() > 1)
    throw UsageError(
        Message{"name.namesakes", {{"name", excerpt(typed)}, {"nicknames", join(names_of(people), ", ")}}});
  return people.empty() ? std::string(typed) : people.front().name;
}

}  // namespace liga::league
