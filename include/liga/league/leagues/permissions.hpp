#pragma once

#include <array>

#include "liga/league/leagues/leagues.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/model/account.hpp"

// Decides what each role may see and do. `reader` is empty for a visitor.
namespace liga::league {

// The refusal of something that belongs to someone else, or that the league's rules do not allow now.
class Forbidden : public Refusal {
 public:
  using Refusal::Refusal;
};

enum class Right {
  look,
  use_account,
  take_part,
  read_work,
  reset_passwords,
  manage_league,
  manage_people,
  manage_site
};

// One row of the table of who may do what. The site's routes, menus and pages are all decided by that table.
struct Grant {
  enum Extent : std::uint8_t { no, assisted, yes };  // `assisted` is only in the leagues that the account helps with

  Right right;
  std::string_view name;
  Extent visitor;
  Extent contestant;
  Extent assistant;
  Extent organiser;
};

inline constexpr std::array<Grant, 8> kGrants = {{
    {Right::look, "look", Grant::yes, Grant::yes, Grant::yes, Grant::yes},
    {Right::use_account, "use_account", Grant::no, Grant::yes, Grant::yes, Grant::yes},
    {Right::take_part, "take_part", Grant::no, Grant::yes, Grant::no, Grant::yes},
    {Right::read_work, "read_work", Grant::no, Grant::no, Grant::assisted, Grant::yes},
    {Right::reset_passwords, "reset_passwords", Grant::no, Grant::no, Grant::assisted, Grant::yes},
    {Right::manage_league, "manage_league", Grant::no, Grant::no, Grant::no, Grant::yes},
    {Right::manage_people, "manage_people", Grant::no, Grant::no, Grant::no, Grant::yes},
    {Right::manage_site, "manage_site", Grant::no, Grant::no, Grant::no, Grant::yes},
}};

constexpr std::string_view name_of(Right right) { return kGrants[static_cast<std::size_t>(right)].name; }
constexpr std::string_view name_of(Grant::Extent extent) { return std::array{"no", "assisted", "yes"}[extent]; }

// Returns whether the reader has a right in a league or, if none is given, in any.
bool may(const std::optional<Account>& reader, Right right, std::optional<LeagueId> league = std::nullopt);
// Throws Forbidden unless the account has the right in the league. Only the league's members may take part.
void expect_right(const Account& account, Right right, const League& league);
// Returns whether the reader has a right over a person: an assistant has it only over the pupils of its leagues.
bool may_over(Database& database, const Account& reader, Right right, const Account& person);

bool may_see(const League& league, const std::optional<Account>& reader);
// An entrant's sources, diagnostics, standard error and input are shown only to its owners and the league's staff.
// Those of a milestone's bot are shown only to the organisers.
bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader);
// Returns whether the account may now change which of the entrant's submissions is current.
bool may_choose(const League& league, const Entrant& entrant, const Account& account);
// Throws Forbidden unless the entrant is the account's own, or the account manages the league.
void expect_own(const Entrant& entrant, const Account& account);
// Throws Forbidden if the entrant is withdrawn or disqualified.
void expect_in_play(const Entrant& entrant);

// Returns the entrant as which an account plays in a league: its team, or else the one that it has alone.
std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league);
std::optional<Entrant> team_entrant_of(Database& database, AccountId account, LeagueId league);
std::optional<Entrant> own_entrant_of(Database& database, AccountId account, LeagueId league);

}  // namespace liga::league
