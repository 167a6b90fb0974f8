#pragma once

#include <functional>
#include <memory>

#include "liga/core/address.hpp"
#include "liga/league/status/activity.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::web {

// What a Site needs from the daemon. The catalogue, and whatever `activity` refers to, must outlive the Site.
struct SiteOptions {
  const games::Catalogue& games;
  fs::path data;                               // the data directory
  Settings configuration;                      // the daemon's settings, such as "listen" and "public_url"
  std::function<league::Activity()> activity;  // reports the work in progress, and is called from many threads
  sandbox::Protection protection = sandbox::Protection::on;  // for the bots that people play, and for reading archives
};

// Serves the pages and the API of a data directory, from construction to destruction.
//
// A Site owns its threads and its database connections. One thread does the networking and never blocks. Reads, writes,
// password checks, downloads and large uploads each have threads of their own, so that no kind holds up another. A
// request that fails gets an error response, and no exception reaches the Site's owner. The destructor waits for the
// handlers that are running and then drops all connections.
class Site {
 public:
  // Starts listening. Throws UsageError if "listen" is not an IP address, and HostError if it cannot be listened on.
  explicit Site(SiteOptions options);
  ~Site();

  // Returns the listening address, with the system's choice in place of port 0. Any thread may call it.
  [[nodiscard]] Address address() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace liga::web
