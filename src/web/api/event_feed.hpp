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
  league::Audience audience{};  // as it was when the request was made

  bool operator<(const Subscription& other) const { return token < other.token; }
};

// The result of one poll of the EventFeed.
struct EventBatch {
  std::map<league::Audience, std::string> events;  // the text to send to each audience
  // Each audience's edition changes whenever something that it may see does. They are missing after a failure.
  std::map<league::Audience, std::string> editions;
  std::set<Subscription> signed_out;                   // their tokens no longer work, so they must be sent nothing more
  std::map<Subscription, league::Audience> audiences;  // as they are now, for those that were listening
};

// Turns changes of the database and of the daemon's activity into server-sent events. It borrows the options. One
// thread at a time may use it, and it may block on the database.
class EventFeed {
 public:
  explicit EventFeed(const SiteOptions& options) : options_(options) {}

  // Returns the events since the last call. If the database cannot be read, they are left for the next call.
  EventBatch next(const std::set<Subscription>& listening);

 private:
  // What has been sent to one audience so far.
  struct Sent {
    std::string stored_state;
    std::string edition;
    std::map<std::string, std::string> last_events;  // keyed by a series' id, "queue" or "change"
  };

  std::string events_for(const league::Audience& audience, const league::Activity& activity, std::int64_t version,
                         Sent& sent);

  const SiteOptions& options_;
  SecretKey start_ = SecretKey::random();  // makes the editions of each run of the daemon differ
  std::optional<league::DataDirectory> data_;
  std::int64_t version_seen_ = -1;
  std::map<league::Audience, Sent> sent_;
  std::map<Subscription, league::Audience> audiences_;
};

}  // namespace liga::web
