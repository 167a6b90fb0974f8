#include "pages/common/editions.hpp"

#include <fmt/core.h>

namespace liga::web {

// The minute is a part of a live page's edition, since a deadline passes with no change to the database.
std::string page_edition(const Call& call, bool is_live) {
  const auto minute = std::chrono::floor<std::chrono::minutes>(time_now()).time_since_epoch().count();
  const std::string state = is_live ? fmt::format("{} {}", call.edition, minute) : "";
  return Digest::of(fmt::format("edition {} {}", call.secret, state)).hex().substr(0, 16);
}

bool is_poll(const Call& call) { return call.request.method == "GET" && !call.request.header("liga-edition").empty(); }

bool is_up_to_date(const Call& call) {
  const std::string_view held = call.request.header("liga-edition");
  if (!is_poll(call)) return false;
  // A page that is not live must still learn that its league has closed or has another name.
  if (call.parameters.contains("league")) (void)call.league();
  return held == page_edition(call, true) || held == page_edition(call, false);
}

}  // namespace liga::web
