#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "api/event_feed.hpp"
#include "requests/call.hpp"
#include "server/answered_forms.hpp"
#include "server/router.hpp"

namespace liga::web {

// Returns the 413 for a body that is over the route's limit.
HttpError body_too_large(const Route& route);

// What a connection holds from the time that a large body is accepted until its request has been answered.
struct IncomingBody {
  std::shared_ptr<void> upload;  // while it lives, the body counts among its account's uploads
  std::unique_ptr<BodyBudget::Reservation> reservation;
};

// Runs the handlers of routes, and owns what they share: the database connections, the budget for bodies, the limits on
// guesses, the ratings and people's games. Any thread but the network's may call it, as it may block on the database or
// the disk. It does not throw: every failure is returned.
class RequestHandler {
 public:
  explicit RequestHandler(SiteOptions options) : options_(std::move(options)) {}

  // Checks the access, size and quota of a request whose body is not known to be small, before the body is read.
  // Returns a refusal, or else reserves room for the body in `incoming`.
  std::optional<Response> accept_body(const RouteMatch& match, Request& request, IncomingBody& incoming);
  // Adds the next piece to a body that has been accepted, or returns the reason why it cannot.
  static std::optional<HttpError> append_body(const RouteMatch& match, Request& request, IncomingBody& incoming,
                                              std::string_view piece);
  // Runs the route's handler on a request that has been read whole.
  HandlerResult answer(const RouteMatch& match, const Request& request);
  // Returns `reason` as a page or as JSON, whichever the route serves.
  Response refuse(const RouteMatch& match, const Request& request, const HttpError& reason);

  // Makes a visitor's call, which borrows this object and the two arguments.
  Call call_for(const Request& request, league::Database& database);

  // The network thread may call these three as well.
  [[nodiscard]] const SiteOptions& options() const { return options_; }
  HttpMetrics& metrics() { return metrics_; }
  // Tells the pages that the leagues have changed, if the editions differ from the last ones.
  void set_editions(std::map<league::Audience, std::string> editions);

 private:
  using DatabaseHandle = std::unique_ptr<league::DataDirectory>;

  DatabaseHandle borrow_database();
  // Makes the Call, checks its access and runs `act`. An exception becomes an error response.
  std::optional<Response> with_call(const RouteMatch& match, const Request& request,
                                    const std::function<std::optional<Response>(Call&)>& act);
  HandlerResult answer_form(const RouteMatch& match, const Request& request);
  // Runs `handle` in with_call(). It may throw Postponement.
  HandlerResult run_handler(const RouteMatch& match, const Request& request,
                            const std::function<Response(Call&)>& handle);
  Response act_on_form(Call& call, const Route& route);
  std::string edition_for(const Call& call);
  void reserve_for(const Request& request, Response& response);
  // Counts `incoming` among the account's uploads in progress, and returns the number of the others.
  std::int64_t count_upload(AccountId account, IncomingBody& incoming);

  SiteOptions options_;
  HttpMetrics metrics_;
  AnsweredForms answered_forms_;
  IssuedSlips slips_;
  BodyBudget budget_{options_.data, {}};
  league::GuessLimiter guesses_;
  league::Rater rater_{league::DataDirectory::database_in(options_.data), options_.games};
  league::LiveGames live_games_{options_.protection,
                                static_cast<std::size_t>(options_.configuration.number("play_games")),
                                std::chrono::seconds(options_.configuration.number("play_idle_seconds"))};
  std::mutex editing_;  // held from a form's check for conflicts until it has been saved
  std::mutex mutex_;    // guards the members below
  std::map<league::Audience, std::string> editions_;
  std::vector<DatabaseHandle> idle_databases_;
  std::map<AccountId, std::weak_ptr<void>> uploads_;
};

}  // namespace liga::web
