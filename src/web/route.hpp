#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "http/body_budget.hpp"
#include "http/form.hpp"
#include "http/message.hpp"
#include "liga/league/accounts/guesses.hpp"
#include "liga/league/live/live_games.hpp"
#include "liga/league/standings/rater.hpp"
#include "liga/league/submissions/uploads.hpp"
#include "liga/model/json.hpp"
#include "liga/model/stored_match.hpp"
#include "liga/web/site.hpp"

namespace liga::league {
class GuessLimiter;
class LiveGames;
}  // namespace liga::league

namespace liga::web {

class OnceOnly;
class HttpMetrics;

// How long a request waits for the database. It is short enough for the daemon to stop within five seconds.
constexpr std::chrono::seconds kPatience{2};

// An answer other than the route's usual one.
class Failure : public Error {
 public:
  Failure(int code, Message reason) : Error(std::move(reason)), status(code) {}
  Failure(const Error& cause, int code, std::int64_t retry_after = 0)
      : Error(cause), status(code), retry_seconds(retry_after) {}
  int status;
  std::int64_t retry_seconds = 0;
};

// A handler that has done nothing yet may throw this. It is called again after `wait`, with Request::has_waited set.
struct Postponement {
  std::chrono::steady_clock::duration wait;
};

// One request, with what its handler needs. The accessors throw UsageError or Failure.
struct Call {
  const Request& request;
  std::map<std::string, std::string> parameters;  // from the path
  league::Database& database;
  const Options& options;
  HttpMetrics& metrics;
  BodyBudget& budget;
  league::GuessLimiter& guesses;
  league::Rater& rater;
  league::LiveGames& live_games;
  OnceOnly& once_only;
  std::optional<Account> account;  // there, on a route that needs one
  bool is_allowed = false;         // it has the access that the route needs

  // Only of a page:
  Locale locale = Locale::en;
  std::string secret;  // the session's token, or a visitor's cookie
  Form form;
  std::string problem;  // why the form was refused

  // What the path names, if the reader may see it.
  [[nodiscard]] League league() const;
  [[nodiscard]] StoredMatch match() const;
  [[nodiscard]] Submission submission() const;

  [[nodiscard]] std::int64_t number_in_form(const std::string& name) const;
  [[nodiscard]] std::int64_t number_in_path(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t least,
                                                   std::int64_t most) const;
  [[nodiscard]] bool flag(const std::string& name) const;
  // The body, which is a JSON object or nothing.
  [[nodiscard]] Json fields() const;
};

// Of a body. These throw UsageError for one of another type.
std::optional<std::string> text_field(const Json& fields, const char* name);
std::string required_field(const Json& fields, const char* name);
std::optional<std::int64_t> number_field(const Json& fields, const char* name);

Response json_response(const Json& body);

// Routes are data, from which openapi.json is made too. A route of the API refuses any query parameter or field that it
// does not declare here.
struct Route {
  enum class Access { anyone, account, organiser, loopback_or_organiser };
  // Which threads serve it. An upload is a write whose body is read only once it is known to be wanted, and downloading
  // is reading that may take long.
  enum class Lane { reading, writing, passwords, upload, downloading, events };

  std::string method;
  std::string path;  // with {name} for a parameter
  std::string summary;
  Access access = Access::anyone;
  Lane lane = Lane::reading;
  int status = 200;
  std::string gives;  // a schema of schemas.json, or a media type
  std::string takes;
  std::vector<std::string> query;  // parameters of schemas.json
  Response (*handle)(const Call&) = nullptr;
  Response (*page)(const Call&) = nullptr;  // what shows it, if it is for browsers and not part of the API
  std::uint64_t largest_body = kSmallBody;
};

// Whether what a route gives or takes is a media type, rather than the name of a schema.
inline bool is_media_type(std::string_view what) { return what.find('/') != std::string_view::npos; }

constexpr std::string_view kApi = "/api/v1";

const std::vector<Route>& all_routes();
std::vector<Route> account_routes();
std::vector<Route> league_routes();
std::vector<Route> submission_routes();
std::vector<Route> match_routes();
std::vector<Route> service_routes();
std::vector<Route> page_routes();

// The path of the public URL, such as "/liga", or nothing.
std::string prefix_of(const Options& options);

Json openapi();

}  // namespace liga::web
