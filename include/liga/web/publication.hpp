#pragma once

#include <functional>
#include <optional>
#include <string>

#include "liga/league/leagues/leagues.hpp"
#include "liga/web/site.hpp"

namespace liga::web {

// A finished round as static pages, which start at index.html and need no server and no script. They hold only what a
// visitor to an open league may see.
struct Publication {
  League league;
  std::optional<std::int64_t> round;  // the number; the newest finished round if not given
  // How many of each match's first deals are replayed, besides its notable ones. If not given, a small round is whole,
  // and a large one is cut to about 50,000 deals.
  std::optional<std::int64_t> deals{};
  Locale locale = Locale::en;
};

// Receives each file with its relative path.
using PageSink = std::function<void(const std::string& path, const std::string& content)>;

// Makes the pages on the caller's thread, and returns the round's number. Throws Refusal, before anything is sent to
// the sink, unless the round has finished.
std::int64_t publish(SiteOptions options, league::Database& database, const Publication& publication,
                     const PageSink& sink);

}  // namespace liga::web
