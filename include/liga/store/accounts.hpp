#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/account.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Returns every account, in order of creation.
std::vector<Account> accounts(Database& database);
bool has_organiser(Database& database);
// Names match in any letter case and Unicode form.
std::optional<Account> find_account(Database& database, std::string_view name);
std::optional<Account> find_account(Database& database, AccountId id);
AccountId add_account(Database& database, const Account& account);
// Stores every field but the role and the leagues that it assists.
void update_account(Database& database, const Account& account);
void delete_account(Database& database, AccountId id);
// Returns whether that changed anything.
bool set_assisting(Database& database, AccountId account, LeagueId league, bool assists);

// Only a token's hash is stored. An account keeps its newest hundred of each kind.
void add_token(Database& database, AccountId account, const Digest& hash, TokenFor kind);
std::optional<Account> account_with_token(Database& database, const Digest& hash, TokenFor kind, Time made_since);
std::int64_t count_tokens(Database& database, AccountId account, TokenFor kind);
void delete_token(Database& database, const Digest& hash);
// Deletes the account's tokens of one kind, or of both kinds if none is given.
void delete_tokens(Database& database, AccountId account, std::optional<TokenFor> kind = std::nullopt);

}  // namespace liga::store
