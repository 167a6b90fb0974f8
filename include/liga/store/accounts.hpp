#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/account.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// In order of creation.
std::vector<Account> accounts(Database& database);
bool has_organiser(Database& database);
// Whatever its case or Unicode form.
std::optional<Account> find_account(Database& database, std::string_view name);
std::optional<Account> find_account(Database& database, AccountId id);
AccountId add_account(Database& database, const Account& account);
// All but its role.
void update_account(Database& database, const Account& account);
void delete_account(Database& database, AccountId id);

// Only a token's hash is stored. An account keeps its newest hundred of each kind.
void add_token(Database& database, AccountId account, const Digest& hash, TokenFor kind);
std::optional<Account> account_with_token(Database& database, const Digest& hash, TokenFor kind, Time made_since);
std::int64_t count_tokens(Database& database, AccountId account, TokenFor kind);
void delete_token(Database& database, const Digest& hash);
// With no kind, of both.
void delete_tokens(Database& database, AccountId account, std::optional<TokenFor> kind = std::nullopt);

}  // namespace liga::store
