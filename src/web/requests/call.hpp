#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "http/body_budget.hpp"
#include "http/form.hpp"
#include "http/http_metrics.hpp"
#include "http/request.hpp"
#include "http/response.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/calendar.hpp"
#include "liga/league/live/live_games.hpp"
#include "liga/league/standings/rater.hpp"
#include "liga/league/submissions/uploads.hpp"
#include "liga/model/stored_match.hpp"
#include "liga/web/site.hpp"
#include "requests/issued_slips.hpp"

namespace liga::web {

// How long a request waits for a locked database. It is short enough for the daemon to stop within five seconds.
constexpr std::chrono::seconds kDatabaseWait{2};

// One request, with everything that its handler needs. The RequestHandler makes a Call on one of the server's pool
// threads, and it lives only while the handler runs there. All its references are borrowed. Whatever a handler throws
// becomes an error response, and so the functions that take a Call report failure by throwing.
struct Call {
  const Request& request;
  std::map<std::string, std::string> parameters;  // the values of the route's {placeholders}
  league::Database& database;                     // a connection that no other thread is using
  const SiteOptions& options;
  HttpMetrics& metrics;
  BodyBudget& budget;
  league::GuessLimiter& guesses;
  league::Rater& rater;
  league::LiveGames& live_games;
  IssuedSlips& slips;
  std::optional<Account> account;  // who is signed in; always set on a route that needs an account
  bool is_allowed = false;         // the sender has the access that the route needs

  Locale locale = Locale::en;

  // These are for pages only.
  std::string secret;        // the session's token, or a visitor's cookie
  std::string edition;       // names the state of the leagues at a moment before the handler began
  Form form;                 // empty unless the request is a POST
  std::string form_error;    // why the form was refused, while its page is shown again
  bool is_question = false;  // the form was refused only until its sender confirms it

  // These load what the path names. They throw HttpError if it is missing or the reader may not see it.
  [[nodiscard]] League league() const;
  [[nodiscard]] StoredMatch match() const;
  [[nodiscard]] Submission submission() const;
  // These two throw HttpError if the league has no such entrant or round.
  [[nodiscard]] Entrant entrant(const League& owner, std::int64_t id) const;
  [[nodiscard]] Series round(const League& owner, std::int64_t number) const;

  // Returns whether the reader has a right in a league.
  [[nodiscard]] bool may(league::Right right, LeagueId in) const { return league::may(account, right, in); }

  // Returns the version of a game that a league or a match is under.
  [[nodiscard]] const games::Game& game(const GameId& id) const { return league::game_of(database, id); }
  // Returns the calendar for the time zone in the settings of a league or a round.
  [[nodiscard]] league::Calendar calendar(const Settings& settings) const;
  // Returns a text setting of the daemon's configuration.
  [[nodiscard]] const std::string& configured(std::string_view key) const { return options.configuration.word(key); }
  // Returns whether the browser reached the site over HTTPS.
  [[nodiscard]] bool is_secure() const;

  // Returns the account's id as text, or "" for a visitor. A page's script learns from it who is signed in.
  [[nodiscard]] std::string reader() const { return account ? std::to_string(number_of(account->id)) : ""; }

  // These return 0, which is nothing's id, for text that is not a number.
  [[nodiscard]] std::int64_t number_in_form(const std::string& name) const;
  [[nodiscard]] std::int64_t number_in_path(const std::string& name) const;
  // These read a parameter of the query. The last two throw UsageError for a value that is malformed or out of range.
  [[nodiscard]] std::optional<std::string> query(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> query_number(const std::string& name, std::int64_t least = 1,
                                                         std::int64_t most = Setting::kNoLimit) const;
  [[nodiscard]] bool query_flag(const std::string& name) const;
  // Returns the series that `round` or `ladder` in the query chooses, or nothing if it has neither.
  [[nodiscard]] std::optional<SeriesId> query_series(const League& owner) const;
};

using Handler = Response (*)(const Call&);

// A handler that has changed nothing yet may throw this. It is called again after `wait`, with Request::has_waited set.
struct Postponement {
  std::chrono::steady_clock::duration wait;
};

}  // namespace liga::web
