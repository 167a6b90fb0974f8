#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/ids.hpp"
#include "liga/model/settings.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

struct League {
  LeagueId id{};
  std::string name;
  std::string game;
  Settings settings;
  bool archived = false;  // it can be read, and takes no more programs or rounds
};

// In order of creation.
std::vector<League> leagues(Database& database);
League league(Database& database, LeagueId id);
// When the first was created, which tells one data directory from another.
Time founded_at(Database& database);
LeagueId add_league(Database& database, const League& league);
// All but its game.
void update_league(Database& database, const League& league);

struct Entrant {
  // A house entrant stands for a house bot in practice, and is in no table.
  enum class Status { active, withdrawn, disqualified, house };

  EntrantId id{};
  LeagueId league{};
  std::string name;
  Status status = Status::active;
  std::optional<AccountId> account;
  std::optional<SubmissionId> current;
};

std::string_view name_of(Entrant::Status status);

// In order of creation.
std::vector<Entrant> entrants(Database& database, LeagueId league);
std::vector<Entrant> entrants_of(Database& database, AccountId account);
Entrant entrant(Database& database, EntrantId id);
// Whatever its case or Unicode form.
std::optional<Entrant> find_entrant(Database& database, LeagueId league, std::string_view name);
EntrantId add_entrant(Database& database, const Entrant& entrant);
// All but its league.
void update_entrant(Database& database, const Entrant& entrant);

}  // namespace liga::store
