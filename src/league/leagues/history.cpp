#include "liga/league/leagues/history.hpp"

#include <pwd.h>
#include <unistd.h>

#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/history.hpp"

namespace liga::league {
namespace {

// A service's commands are run through sudo, and the person is then the one who called that.
std::string terminal_user() {
  if (const char* caller = std::getenv("SUDO_USER")) return printable(caller);
  const passwd* user = ::getpwuid(::getuid());
  return user != nullptr ? printable(user->pw_name) : std::to_string(::getuid());
}

}  // namespace

void act_as(Database& database, const std::optional<Account>& account) {
  database.actor = Actor{Actor::Kind::contestant};
  if (account)
    database.actor = {account->is_staff() ? Actor::Kind::staff : Actor::Kind::contestant, account->name, account->id};
}

void note_in_history(Database& database, HistoryEntry entry, DoneBy by) {
  entry.at = time_now();
  if (by == DoneBy::actor)
    entry.actor = database.actor ? *database.actor : Actor{Actor::Kind::terminal, terminal_user()};
  store::add_to_history(database, entry);
}

std::vector<HistoryEntry> history_of(Database& database, LeagueId league, std::int64_t before, std::int64_t most) {
  return store::history(database, league, before, most);
}

Message who_did(const HistoryEntry& entry) {
  const Actor& actor = entry.actor;
  if (actor.kind == Actor::Kind::liga) return verbatim("Liga");
  if (actor.kind == Actor::Kind::terminal) return {"history.terminal", {{"user", actor.name}}};
  return actor.name.empty() ? Message{"history.deleted"} : verbatim(actor.name);
}

}  // namespace liga::league
