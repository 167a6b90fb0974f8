#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "api/event_feed.hpp"
#include "http/body_budget.hpp"
#include "http/http_metrics.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "liga/league/live/live_games.hpp"
#include "pages/people/once_only.hpp"
#include "route.hpp"

namespace liga::web {

struct Found {
  const Route* route = nullptr;
  std::map<std::string, std::string> parameters;
};

// The route for a request, or the answer that there is none.
std::variant<Found, Response> find_route(const Request& request);

// The 413 of a route.
Failure body_too_large(const Route& route);

// What a request holds from the time that its large body is accepted until it has been answered.
struct Arrival {
  std::shared_ptr<void> upload;  // counts among its account's uploads
  std::unique_ptr<BodyBudget::Share> share;
};

using Answer = std::variant<Response, Postponement, Subscription>;

// Turns requests into responses. Any thread but the network's may call it, as it may block on the database or the disk.
// It does not throw.
class Api {
 public:
  explicit Api(Options options) : options_(std::move(options)) {}

  // Call before reading a body that is not known to be small. Gives a refusal, or else sets `arrival`.
  std::optional<Response> screen(const Found& found, Request& request, Arrival& arrival);
  // Adds the next piece to a body that has been screened, or gives the reason why it cannot.
  static std::optional<Failure> receive(const Found& found, Request& request, Arrival& arrival, std::string_view piece);
  Answer answer(const Found& found, const Request& request);
  // As a page or as JSON, whichever the route gives.
  Response refuse(const Found& found, const Request& request, const Failure& reason);

  [[nodiscard]] const Options& options() const { return options_; }
  HttpMetrics& metrics() { return metrics_; }

 private:
  using Connection = std::unique_ptr<league::DataDirectory>;

  Connection connect();
  std::optional<Response> with_call(const Found& found, const Request& request,
                                    const std::function<std::optional<Response>(Call&)>& act);
  void hold(const Request& request, Response& response);

  Options options_;
  HttpMetrics metrics_;
  OnceOnly once_only_;
  BodyBudget budget_{options_.data, {}};
  league::GuessLimiter guesses_;
  league::Rater rater_{league::DataDirectory::database_in(options_.data), options_.games};
  league::LiveGames live_games_{options_.protection,
                                static_cast<std::size_t>(options_.configuration.number("play_games")),
                                std::chrono::seconds(options_.configuration.number("play_idle_seconds"))};
  std::mutex mutex_;
  std::vector<Connection> idle_;
};

}  // namespace liga::web
