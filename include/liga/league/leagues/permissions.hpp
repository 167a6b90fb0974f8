#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/model/account.hpp"

// Decides what a visitor, a contestant and an organiser may see and do. `reader` is empty for a visitor.
namespace liga::league {

// The refusal of something that belongs to someone else, or that the league's rules do not allow now.
class Forbidden : public Refusal {
 public:
  using Refusal::Refusal;
};

bool may_see(const League& league, const std::optional<Account>& reader);

// An entrant's sources, diagnostics, standard error and input are shown only to its owner and the organisers.
bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader);

// Returns whether the account may still change which submission is current.
bool may_choose(const League& league, const Account& account);

// Throws Forbidden if the entrant is withdrawn or disqualified.
void expect_in_play(const Entrant& entrant);

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league);

}  // namespace liga::league
