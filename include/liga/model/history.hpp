#pragma once

#include <optional>
#include <string>

#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"

// The history of who did what. These are plain values that any thread may use.
namespace liga {

struct Actor {
  enum class Kind { liga, terminal, staff, contestant };

  Kind kind = Kind::liga;
  std::string name{};  // a nickname or, at the terminal, the system's user; empty for a deleted contestant
  std::optional<AccountId> account{};
};

// A contestant's name is stored only as an id, so that it follows a renaming and goes with a deletion.
struct HistoryEntry {
  std::optional<LeagueId> league;  // absent for a change to the whole site or to an account
  Message what;
  std::optional<AccountId> account{};  // when the entry is read, these two give `what` its argument "name"
  std::optional<EntrantId> entrant{};
  std::int64_t id = 0;
  Time at{};
  Actor actor{};
};

}  // namespace liga
