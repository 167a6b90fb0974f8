#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "liga/core/hash.hpp"
#include "liga/league/accounts/accounts.hpp"
#include "liga/league/status/progress.hpp"
#include "liga/league/storage/data_directory.hpp"
#include "liga/web/site.hpp"

namespace liga::web {

// A request to listen for events, with the token or session that it was made with. A visitor's has no token.
struct Subscription {
  std::string token;
  TokenFor kind = TokenFor::script;

  [[nodiscard]] league::Audience audience() const {
    return token.empty() ? league::Audience::visitors : league::Audience::accounts;
  }
  bool operator<(const Subscription& other) const { return token < other.token; }
};

struct News {
  std::map<league::Audience, std::string> events;  // as they are sent
  std::set<Subscription> lapsed;                   // these have been signed out, and must hear no more
};

// Turns changes of the database and of the daemon's activity into server-sent events. It borrows the options. One
// thread at a time may use it, and it may block on the database.
class EventFeed {
 public:
  explicit EventFeed(const Options& options) : options_(options) {}

  // What has changed since the last call. If the database cannot be read there is no news, and the next call catches
  // up.
  News next(const std::set<Subscription>& listening);

 private:
  // What one audience has been told so far.
  struct Told {
    std::string stored_state;
    std::map<std::string, std::string> last_events;  // by subject
  };

  std::string events_for(league::Audience audience, const league::Activity& activity, std::int64_t version, Told& told);

  const Options& options_;
  Key start_ = Key::random();
  std::optional<league::DataDirectory> data_;
  std::int64_t version_seen_ = -1;
  std::map<league::Audience, Told> told_;
};

}  // namespace liga::web
