#include "liga/league/accounts/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/names.hpp"
#include "liga/core/secrets.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/rounds/round_lifecycle.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/submissions.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kShortestPassword = 8;
constexpr std::size_t kLongestPassword = 1024;
constexpr std::chrono::days kLongestSession{7};

std::string hashed(std::string_view password) {
  if (display_width(printable(password)) < kShortestPassword || password.size() > kLongestPassword) {
    throw UsageError(Message{"password.length",
                             {{"least", std::int64_t{kShortestPassword}}, {"most", std::int64_t{kLongestPassword}}}});
  }
  return hash_password(password);
}

void expect_own_student_id(Database& database, const Account& account) {
  if (account.student_id.empty()) return;
  const std::string key = student_id_key(account.student_id);
  for (const Account& other : store::accounts(database)) {
    if (other.id != account.id && student_id_key(other.student_id) == key)
      throw Refusal(Message{"student_id.taken", {{"id", account.student_id}, {"name", other.name}}});
  }
}

void note_account(Database& database, const Account& account, const char* code) {
  note_in_history(database, {{}, {code, {{"role", std::string(name_of(account.role))}}}, account.id});
}

Account replace_password(Database& database, std::string_view name, std::string_view password, bool is_own) {
  std::string hash = hashed(password);
  Transaction transaction(database);
  Account account = account_named(database, name);
  account.password_hash = std::move(hash);
  account.own_password = is_own;
  store::update_account(database, account);
  store::delete_tokens(database, account.id);
  if (!is_own) note_account(database, account, "history.account_reset");
  transaction.commit();
  return account;
}

// Ignores letter case, dashes and spaces, since a code is copied from a blackboard.
Digest digest_of_code(std::string_view code) {
  return Digest::of(replace_all(replace_all(ascii_lower(code), "-", ""), " ", ""));
}

// Makes an entrant anonymous and erases its sources. Returns the programs that it had.
std::vector<Digest> erase_entrant(Database& database, Entrant entrant) {
  std::vector<Digest> programs;
  for (const Submission& submission : store::submissions_of(database, entrant.id)) {
    if (submission.program) programs.push_back(*submission.program);
    store::drop_unplayed_of_submission(database, submission.id);
  }
  entrant.name = fmt::format("deleted {}", number_of(entrant.id));
  while (is_name_taken(database, entrant.name)) entrant.name += "'";
  entrant.current.reset();
  entrant.account.reset();
  entrant.is_team = false;
  store::update_entrant(database, entrant);
  if (entrant.status == Entrant::Status::active) set_status(database, entrant.id, Entrant::Status::withdrawn);
  store::erase_sources(database, entrant.id);
  return programs;
}

}  // namespace

Account prepare_account(const NewAccount& wanted) {
  Account account{.name = validated_entrant_name(wanted.name),
                  .role = wanted.role,
                  .real_name = clean_unless_empty(wanted.real_name, "person"),
                  .school_class = clean_unless_empty(wanted.school_class, "class"),
                  .student_id = clean_unless_empty(wanted.student_id, "id"),
                  .assisted = wanted.assisted};
  account.password_hash = hashed(wanted.password);
  return account;
}

Account insert_account(Database& database, Account prepared, AccountCreator creator) {
  Transaction transaction(database);
  std::vector<Entrant> namesakes = entrants_called(database, prepared.name);
  const bool may_take_over = creator == AccountCreator::organiser && prepared.role != Account::Role::assistant &&
                             std::ranges::none_of(namesakes, &Entrant::is_team);
  if (store::find_account(database, prepared.name) || (!may_take_over && !namesakes.empty()))
    throw Refusal(Message{"name.taken", {{"name", prepared.name}}});
  expect_own_student_id(database, prepared);
  prepared.own_password = creator == AccountCreator::newcomer;
  prepared.id = store::add_account(database, prepared);
  for (Entrant& entrant : namesakes) {
    entrant.account = prepared.id;
    store::update_entrant(database, entrant);
  }
  if (creator == AccountCreator::organiser) note_account(database, prepared, "history.account_added");
  for (const LeagueId league : prepared.assisted) set_assisting(database, prepared, league, true);
  transaction.commit();
  return prepared;
}

Account add_account(Database& database, const NewAccount& wanted, AccountCreator creator) {
  return insert_account(database, prepare_account(wanted), creator);
}

Account account_named(Database& database, std::string_view name) {
  if (auto found = store::find_account(database, name)) return std::move(*found);
  if (const std::string nickname = public_name(database, name); nickname != name)
    throw UsageError(did_you_mean("account", name, nickname));
  throw UsageError(no_such("account", name, names_of(store::accounts(database))));
}

std::optional<Account> account_by_id(Database& database, AccountId id) { return store::find_account(database, id); }

std::vector<Entrant> entrants_owned(Database& database, const Account& account) {
  std::vector<Entrant> all = store::entrants_of(database, account.id);
  std::ranges::move(store::teams_of(database, account.id), std::back_inserter(all));
  return all;
}

std::vector<Account> all_accounts(Database& database) { return store::accounts(database); }

std::string first_password() { return readable_secret(3); }

std::optional<Account> check_password(Database& database, std::string_view name, std::string_view password) {
  static const std::string nobodys = hash_password(first_password());
  auto account = store::find_account(database, name);
  const bool matches = password_matches(account ? account->password_hash : nobodys, password);
  return matches ? account : std::nullopt;
}

std::string issue_token(Database& database, AccountId account, TokenFor kind) {
  std::string token = SecretKey::random().hex();
  Transaction transaction(database);
  store::add_token(database, account, Digest::of(token), kind);
  transaction.commit();
  return token;
}

std::optional<Account> authenticate(Database& database, std::string_view token, TokenFor kind) {
  auto account = store::account_with_token(database, Digest::of(token), kind,
                                           kind == TokenFor::session ? time_now() - kLongestSession : Time());
  return account && !account->disabled ? account : std::nullopt;
}

void revoke_token(Database& database, std::string_view token) { store::delete_token(database, Digest::of(token)); }

std::int64_t count_script_tokens(Database& database, AccountId account) {
  return store::count_tokens(database, account, TokenFor::script);
}

void revoke_script_tokens(Database& database, AccountId account) {
  store::delete_tokens(database, account, TokenFor::script);
}

void set_password(Database& database, std::string_view name, std::string_view password) {
  replace_password(database, name, password, true);
}

Account reset_password(Database& database, std::string_view name, std::string_view password) {
  return replace_password(database, name, password, false);
}

void set_disabled(Database& database, std::string_view name, bool disabled) {
  Transaction transaction(database);
  Account account = account_named(database, name);
  if (std::exchange(account.disabled, disabled) != disabled)
    note_account(database, account, disabled ? "history.account_disabled" : "history.account_enabled");
  store::update_account(database, account);
  if (disabled) store::delete_tokens(database, account.id);
  transaction.commit();
}

void set_assisting(Database& database, const Account& account, LeagueId league, bool assists) {
  if (account.role != Account::Role::assistant) throw Refusal(Message{"assistant.not_one", {{"name", account.name}}});
  Transaction transaction(database);
  if (store::set_assisting(database, account.id, league, assists))
    note_in_history(database,
                    {league, {assists ? "history.assistant_added" : "history.assistant_removed"}, account.id});
  transaction.commit();
}

void store_with_entrants(Database& database, const Account& account) {
  store::update_account(database, account);
  for (Entrant& entrant : store::entrants_of(database, account.id)) {
    entrant.name = account.name;
    store::update_entrant(database, entrant);
  }
}

Account rename_account(Database& database, std::string_view name, std::string_view nickname) {
  Transaction transaction(database);
  Account account = account_named(database, name);
  const std::string old_key = name_key(std::exchange(account.name, validated_entrant_name(nickname)));
  if (name_key(account.name) != old_key) {
    if (is_name_taken(database, account.name)) throw Refusal(Message{"name.taken", {{"name", account.name}}});
    account.former_names += old_key + '\t';
  }
  store_with_entrants(database, account);
  note_account(database, account, "history.account_renamed");
  transaction.commit();
  return account;
}

Account edit_account(Database& database, std::string_view name, const AccountEdit& edit) {
  Transaction transaction(database);
  Account account = account_named(database, name);
  if (edit.real_name) account.real_name = clean_unless_empty(*edit.real_name, "person");
  if (edit.school_class) account.school_class = clean_unless_empty(*edit.school_class, "class");
  if (edit.student_id) account.student_id = clean_unless_empty(*edit.student_id, "id");
  expect_own_student_id(database, account);
  store::update_account(database, account);
  if (edit.real_name || edit.school_class || edit.student_id) note_account(database, account, "history.account_edited");
  transaction.commit();
  return account;
}

void delete_account(Database& database, std::string_view name, const referee::ProgramCache& programs) {
  std::vector<Digest> built;
  {
    Transaction transaction(database);
    const Account account = account_named(database, name);
    for (const Entrant& entrant : store::entrants_of(database, account.id))
      std::ranges::copy(erase_entrant(database, entrant), std::back_inserter(built));
    for (const EntrantId team : store::teams_only_of(database, account.id))
      std::ranges::copy(erase_entrant(database, store::entrant(database, team)), std::back_inserter(built));
    for (const Entrant& team : store::teams_of(database, account.id)) {
      if (team.is_team && team.members.size() == 1 && team.status == Entrant::Status::active)
        set_status(database, team.id, Entrant::Status::withdrawn);
    }
    note_in_history(database, {{}, {"history.account_deleted"}});
    store::delete_account(database, account.id);
    advance_rounds(database);
    transaction.commit();
  }
  database.purge_deleted();
  // If another entrant has the same program, the cache gets it back from the database.
  for (const Digest& program : built) programs.drop(program);
}

std::string join_code(Database& database) {
  Transaction transaction(database);
  const auto known = store::site_value(database, "join_code");
  std::string code = known ? *known : renew_join_code(database);
  transaction.commit();
  return code;
}

std::string renew_join_code(Database& database) {
  std::string code = readable_secret(3);
  store::set_site_value(database, "join_code", code);
  return code;
}

bool is_join_code(Database& database, std::string_view typed) {
  const auto code = store::site_value(database, "join_code");
  return code && digest_of_code(*code) == digest_of_code(typed);
}

bool has_organiser(Database& database) { return store::has_organiser(database); }

std::string set_up_site(Database& database, const Account& organiser, std::string_view zone,
                        const std::function<void()>& before_commit) {
  Transaction transaction(database);
  insert_account(database, organiser, AccountCreator::organiser);
  set_site_zone(database, zone);
  std::string code = join_code(database);
  before_commit();
  transaction.commit();
  return code;
}

}  // namespace liga::league
