#pragma once

#include <string>

#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// What the organiser says on the front page. Either part may be empty.
struct Notice {
  std::string announcement;
  std::string contact;  // an e-mail address
};

Notice notice(Database& database);
// Throws UsageError if the announcement is too long or the contact is no e-mail address.
void set_notice(Database& database, const Notice& notice);

}  // namespace liga::league
