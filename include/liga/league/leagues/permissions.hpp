#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/model/account.hpp"

// What a visitor, a contestant and an organiser may see and do.
namespace liga::league {

// It is someone else's, or the rules do not allow it now.
class Forbidden : public Refusal {
 public:
  using Refusal::Refusal;
};

// `reader` is nothing for a visitor.
bool may_see(const League& league, const std::optional<Account>& reader);

// Its sources, diagnostics, standard error and input are for its owner and the organisers.
bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader);

// Whether the account may still change which submission is current.
bool may_choose(const League& league, const Account& account);

// Throws Forbidden if it is withdrawn or disqualified.
void expect_in_play(const Entrant& entrant);

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league);

}  // namespace liga::league
