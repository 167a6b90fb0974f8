#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <variant>

#include "api/event_feed.hpp"
#include "requests/call.hpp"

namespace liga::web {

// A request ends in a response, in a wait before it is handled again, or in a stream of events.
using HandlerResult = std::variant<Response, Postponement, Subscription>;

// Makes a form act once. Each form on a page carries a random value, so a request with all the same fields is the same
// form sent again, by a double click or after a lost connection. The RequestHandler owns it, and any thread may use it.
class AnsweredForms {
 public:
  // Returns the answer that this form got the first time, waiting for it if need be, or else calls `act`, which must
  // not throw. A refusal is not remembered, since it changed nothing.
  HandlerResult answer(const Request& request, const Form& form, const std::function<HandlerResult()>& act);

 private:
  using Clock = std::chrono::steady_clock;

  struct Answer {
    std::shared_future<HandlerResult> result;
    std::string session;  // the cookie of the request that got it
  };

  void forget_old();

  std::mutex mutex_;
  std::map<std::string, Answer> answers_;
  std::deque<std::pair<Clock::time_point, std::string>> remembered_;  // the keys of finished answers, oldest first
};

}  // namespace liga::web
