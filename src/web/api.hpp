#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "liga/league/live_games.hpp"
#include "route.hpp"
#include "http/tallies.hpp"

namespace liga::web {

struct Found {
  const Route* route = nullptr;
  std::map<std::string, std::string> parameters;
};

// The route for a request, or the answer that there is none.
std::variant<Found, Response> find_route(const Request& request);

// Turns requests into responses. Any thread may call it, and it may block on the database. It does not throw.
class Api {
 public:
  explicit Api(Options options) : options_(std::move(options)) {}

  // Before a large body is read. If it is wanted, `arrival` is set, and is to be kept until it has been answered.
  std::optional<Response> screen(const Found& found, const Request& request, std::shared_ptr<void>& arrival);
  Response answer(const Found& found, const Request& request);
  // As a page or as JSON, whichever the route gives.
  Response refuse(const Found& found, const Request& request, const Failure& reason);

  // Server-sent events for what has changed since the last call. One thread calls this.
  std::string news();

  [[nodiscard]] const Options& options() const { return options_; }
  Tallies& tallies() { return tallies_; }

 private:
  using Connection = std::unique_ptr<league::DataDirectory>;

  Connection connect();
  std::optional<Response> with_call(const Found& found, const Request& request,
                                    const std::function<std::optional<Response>(Call&)>& act);

  Options options_;
  Tallies tallies_;
  league::Rater rater_{options_.data};
  league::LiveGames live_games_{options_.protection,
                                static_cast<std::size_t>(options_.configuration.number("play_games")),
                                std::chrono::seconds(options_.configuration.number("play_idle_seconds"))};
  Key start_ = Key::random();
  std::mutex mutex_;
  std::vector<Connection> idle_;

  Connection watcher_;
  std::int64_t version_seen_ = -1;
  std::map<std::string, std::string> told_;  // the last event on each subject
};

}  // namespace liga::web
