#include "server/answered_forms.hpp"

#include "liga/core/byte_source.hpp"
#include "requests/cookies.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

constexpr std::chrono::minutes kRememberedFor{30};
constexpr std::size_t kMostRemembered = 4096;
// Only a form that changes nothing, such as a preview or a download, has a larger answer.
constexpr std::size_t kLargestRemembered = 16 * kKiB;

// The sender's cookie is no part of the key, since signing in changes it between the two clicks.
std::string key_of(const Request& request, const Form& form) {
  std::string sent = current_path(request);
  for (const auto& [name, field] : form.fields()) {
    sent += Digest::of(name).hex() + Digest::of(field.filename.value_or(field.value)).hex();
    if (field.filename) sent += digest_of(request.body.source(field.offset, field.size)).hex();
  }
  return Digest::of(sent).hex();
}

}  // namespace

HandlerResult AnsweredForms::answer(const Request& request, const Form& form,
                                    const std::function<HandlerResult()>& act) {
  if (!form.filled("once")) return act();
  const std::string key = key_of(request, form);
  const std::string session(request.cookie(kSessionCookie));
  std::promise<HandlerResult> promise;
  std::unique_lock lock(mutex_);
  forget_old();
  const auto [entry, is_first] = answers_.try_emplace(key, Answer{promise.get_future().share(), session});
  const Answer earlier = entry->second;
  lock.unlock();

  if (!is_first) {
    // A page may show a secret, and the next person at the computer can send its form again from the history.
    const auto* response = std::get_if<Response>(&earlier.result.get());
    return earlier.session == session || (response != nullptr && response->status == 303) ? earlier.result.get()
                                                                                          : act();
  }
  HandlerResult result = act();
  const auto* response = std::get_if<Response>(&result);
  promise.set_value(result);
  lock.lock();
  if (response != nullptr && response->has_acted && !response->file && response->body.size() <= kLargestRemembered) {
    remembered_.emplace_back(Clock::now(), key);
  } else {
    answers_.erase(key);
  }
  return result;
}

void AnsweredForms::forget_old() {
  while (!remembered_.empty() &&
         (remembered_.size() >= kMostRemembered || remembered_.front().first < Clock::now() - kRememberedFor)) {
    answers_.erase(remembered_.front().second);
    remembered_.pop_front();
  }
}

}  // namespace liga::web
