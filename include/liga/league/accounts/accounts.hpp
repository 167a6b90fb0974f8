#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/league/accounts/names.hpp"
#include "liga/league/leagues/leagues.hpp"
#include "liga/model/account.hpp"
#include "liga/referee/program_cache.hpp"

// Accounts, their passwords and their tokens. A function that takes a password is slow by design, and holds no database
// lock while it hashes.
namespace liga::league {

struct NewAccount {
  std::string name;
  std::string password;
  std::string real_name;
  std::string school_class;
  Account::Role role = Account::Role::contestant;
  std::string student_id;
  std::vector<LeagueId> assisted{};  // for an assistant
};

// An account that the organiser creates takes over an unowned entrant of its name. A newcomer is refused that name.
enum class AccountCreator { organiser, newcomer };

// Throws Refusal if the name or the student id is taken.
Account add_account(Database& database, const NewAccount& wanted, AccountCreator creator);
// These are the two halves of add_account(), so that many accounts can share a transaction. The first is the slow one.
Account prepare_account(const NewAccount& wanted);
Account insert_account(Database& database, Account prepared, AccountCreator creator);

// This is only for the organiser, because the error for a real name reveals its nickname.
Account account_named(Database& database, std::string_view name);
std::optional<Account> account_by_id(Database& database, AccountId id);
// These two list in order of creation. An account's teams come after the entrants that it has alone.
std::vector<Account> all_accounts(Database& database);
std::vector<Entrant> entrants_owned(Database& database, const Account& account);
// Returns a random password for the organiser to hand out.
std::string first_password();

// Returns nothing for a wrong name or password, and takes equally long for both. The account may be a disabled one.
std::optional<Account> check_password(Database& database, std::string_view name, std::string_view password);
// A session lasts for a week at most, and a script's token until it is revoked.
std::string issue_token(Database& database, AccountId account, TokenFor kind = TokenFor::script);
std::optional<Account> authenticate(Database& database, std::string_view token, TokenFor kind = TokenFor::script);
void revoke_token(Database& database, std::string_view token);

// These count and revoke the tokens of an account's scripts, and leave its browsers' sessions alone.
std::int64_t count_script_tokens(Database& database, AccountId account);
void revoke_script_tokens(Database& database, AccountId account);

// These three revoke the account's tokens. The first is for a password that its owner has chosen, and the second for
// one that the organiser gives out.
void set_password(Database& database, std::string_view name, std::string_view password);
Account reset_password(Database& database, std::string_view name, std::string_view password);
void set_disabled(Database& database, std::string_view name, bool disabled);

// Lets an assistant help with a league, or ends that. Throws Refusal for an account of another role.
void set_assisting(Database& database, const Account& account, LeagueId league, bool assists);

// Stores an account's changes inside the caller's transaction. Its entrants, at most one in each league, get its name.
void store_with_entrants(Database& database, const Account& account);
// Changes an account's nickname, and the names of its entrants with it.
Account rename_account(Database& database, std::string_view name, std::string_view nickname);

// A change to an account. A field that is not given stays as it is, and empty text clears it.
struct AccountEdit {
  std::optional<std::string> real_name;
  std::optional<std::string> school_class;
  std::optional<std::string> student_id;
};
// Throws UsageError for text that is no name, and Refusal for a student id that someone else has.
Account edit_account(Database& database, std::string_view name, const AccountEdit& edit);

// Removes an account with its names, sources, programs and standard error. Its entrants are withdrawn, and keep their
// results under anonymous names. A team that has had other members keeps everything.
void delete_account(Database& database, std::string_view name, const referee::ProgramCache& programs);

// Returns the code that people need to sign up where sign-up is not open. It is made when it is first asked for.
std::string join_code(Database& database);
std::string renew_join_code(Database& database);
bool is_join_code(Database& database, std::string_view typed);

bool has_organiser(Database& database);

// Adds the first organiser, whom prepare_account() has made, sets the site's time zone and gives the join code. Nothing
// is stored unless `before_commit` returns.
std::string set_up_site(Database& database, const Account& organiser, std::string_view zone,
                        const std::function<void()>& before_commit);

}  // namespace liga::league
