#include "liga/store/accounts.hpp"

#include "liga/core/names.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

std::string_view name_of(TokenFor kind) { return kind == TokenFor::script ? "script" : "session"; }

std::vector<Account> accounts_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row = into_fields(&Account::id, &Account::name, &Account::password_hash, &Account::real_name,
                                    &Account::school_class, &Account::student_id, &Account::former_names,
                                    &Account::own_password, &Account::disabled, &Account::role, &Account::assisted);
  return rows(database, from_row,
              "select id, name, password_hash, real_name, class, ifnull(student_id, ''), former_names, own_password, "
              "disabled, role, (select group_concat(league_id, ' ') from assistants where account_id = accounts.id) "
              "from accounts where " +
                  condition + " order by id",
              values...);
}

}  // namespace

std::vector<Account> accounts(Database& database) { return accounts_where(database, "true"); }

bool has_organiser(Database& database) {
  return !column<int>(database, "select 1 from accounts where role = 'organiser' limit 1").empty();
}

std::optional<Account> find_account(Database& database, std::string_view name) {
  return first_of(accounts_where(database, "name_key = ?", name_key(name)));
}

std::optional<Account> find_account(Database& database, AccountId id) {
  return first_of(accounts_where(database, "id = ?", id));
}

AccountId add_account(Database& database, const Account& account) {
  return insert<AccountId>(database,
                           "insert into accounts (name, name_key, role, password_hash, real_name, class, student_id, "
                           "own_password, created_at) values (?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?)",
                           account.name, name_key(account.name), name_of(account.role), account.password_hash,
                           account.real_name, account.school_class, account.student_id, account.own_password,
                           time_now());
}

void update_account(Database& database, const Account& account) {
  execute(database, R"(
      update accounts set name = ?, name_key = ?, password_hash = ?, own_password = ?, real_name = ?, class = ?,
        student_id = nullif(?, ''), former_names = ?, disabled = ?
      where id = ?)",
          account.name, name_key(account.name), account.password_hash, account.own_password, account.real_name,
          account.school_class, account.student_id, account.former_names, account.disabled, account.id);
}

void delete_account(Database& database, AccountId id) { execute(database, "delete from accounts where id = ?", id); }

bool set_assisting(Database& database, AccountId account, LeagueId league, bool assists) {
  return execute(database,
                 assists ? "insert or ignore into assistants values (?, ?)"
                         : "delete from assistants where account_id = ? and league_id = ?",
                 account, league) > 0;
}

void add_token(Database& database, AccountId account, const Digest& hash, TokenFor kind) {
  execute(database, "insert into tokens (hash, account_id, created_at, kind) values (?, ?, ?, ?)", hash, account,
          time_now(), name_of(kind));
  execute(database, R"(
      delete from tokens
      where id in (select id from tokens where account_id = ? and kind = ? order by id desc limit -1 offset 100))",
          account, name_of(kind));
}

std::optional<Account> account_with_token(Database& database, const Digest& hash, TokenFor kind, Time made_since) {
  return first_of(accounts_where(database,
                                 "id = (select account_id from tokens where hash = ? and kind = ? and created_at >= ?)",
                                 hash, name_of(kind), made_since));
}

std::int64_t count_tokens(Database& database, AccountId account, TokenFor kind) {
  return scalar<std::int64_t>(database, "select count(*) from tokens where account_id = ? and kind = ?", account,
                              name_of(kind));
}

void delete_token(Database& database, const Digest& hash) {
  execute(database, "delete from tokens where hash = ?", hash);
}

void delete_tokens(Database& database, AccountId account, std::optional<TokenFor> kind) {
  execute(database, "delete from tokens where account_id = ? and kind = ifnull(?, kind)", account,
          kind ? std::optional(name_of(*kind)) : std::nullopt);
}

}  // namespace liga::store
