#pragma once

#include <functional>
#include <memory>

#include "liga/core/address.hpp"
#include "liga/league/status/activity.hpp"

namespace liga::web {

struct Options {
  const games::Catalogue& games;
  fs::path data;
  Settings configuration;
  std::function<league::Activity()> activity;                // any thread may call it
  sandbox::Protection protection = sandbox::Protection::on;  // of the bots that people play
};

// The API of a data directory, served from construction to destruction. One thread does the network and never blocks;
// reads, writes, passwords, downloads and large uploads each have threads of their own, so that none holds up the
// others.
class Site {
 public:
  // Throws HostError if it cannot listen, or UsageError for an address that is none.
  explicit Site(Options options);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site();

  // With the port that it really has.
  [[nodiscard]] Address address() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace liga::web
