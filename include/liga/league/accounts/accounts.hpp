#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/account.hpp"
#include "liga/referee/program_cache.hpp"

// Whatever here takes a password is slow, by design, and holds no lock meanwhile.
namespace liga::league {

struct NewAccount {
  std::string name;
  std::string password;
  std::string real_name;
  std::string school_class;
  Account::Role role = Account::Role::contestant;
  std::string student_id;
};

// The organiser may give an entrant that has no account to a new one of its name. Someone who signs up may not have it.
enum class Creator { organiser, newcomer };

// Throws Refusal if the name or the student id is taken.
Account add_account(Database& database, const NewAccount& wanted, Creator creator);
// The same in two halves, so that many can share a transaction: the first is the slow one.
Account prepare_account(const NewAccount& wanted);
Account insert_account(Database& database, Account prepared, Creator creator);

// For the organiser's eyes: the error for a real name gives its nickname.
Account account_named(Database& database, std::string_view name);
std::optional<Account> account_with(Database& database, AccountId id);
// These two are in order of creation.
std::vector<Account> all_accounts(Database& database);
std::vector<Entrant> entrants_owned(Database& database, const Account& account);
// Whether an account or an entrant of any league has it.
bool is_name_taken(Database& database, std::string_view name);
std::string first_password();

// Nothing for a wrong name or password, or a disabled account. It takes as long either way.
std::optional<Account> check_password(Database& database, std::string_view name, std::string_view password);
// A session lasts for a week at most, and a script's token until it is revoked.
std::string issue_token(Database& database, AccountId account, TokenFor kind = TokenFor::script);
std::optional<Account> authenticate(Database& database, std::string_view token, TokenFor kind = TokenFor::script);
void revoke_token(Database& database, std::string_view token);

// These three revoke the account's tokens. The first is for a password that its owner has chosen, and the second for
// one that the organiser gives out.
void set_password(Database& database, std::string_view name, std::string_view password);
Account reset_password(Database& database, std::string_view name, std::string_view password);
void set_disabled(Database& database, std::string_view name, bool disabled);
// Its entrants are renamed with it.
Account rename_account(Database& database, std::string_view name, std::string_view nickname);

// What is not given stays as it is, and empty text clears it.
struct AccountEdit {
  std::optional<std::string> real_name;
  std::optional<std::string> school_class;
  std::optional<std::string> student_id;
};
// Throws UsageError for text that is no name, and Refusal for a student id that someone else has.
Account edit_account(Database& database, std::string_view name, const AccountEdit& edit);

// Removes its names, sources, programs and standard error. Its entrants are withdrawn, and keep their results under
// names that say nothing.
void delete_account(Database& database, std::string_view name, const referee::ProgramCache& programs);

// What someone needs to sign up where that is not open to all. It is made when first asked for.
std::string join_code(Database& database);
std::string renew_join_code(Database& database);
bool is_join_code(Database& database, std::string_view typed);

bool has_organiser(Database& database);

// Adds the first organiser, whom prepare_account() has made, sets the site's time zone and gives the join code. Nothing
// is stored unless `before_commit` returns.
std::string set_up_site(Database& database, const Account& organiser, std::string_view zone,
                        const std::function<void()>& before_commit);

// These count and revoke the tokens of an account's scripts, and leave its browsers' sessions alone.
std::int64_t count_script_tokens(Database& database, AccountId account);
void revoke_script_tokens(Database& database, AccountId account);

}  // namespace liga::league
