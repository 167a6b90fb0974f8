#include "http/tallies.hpp"

#include "liga/core/text.hpp"
#include "liga/league/contestant.hpp"

namespace liga::web {
namespace {

// By name and not by address, since a whole class shares one.
constexpr int kMostGuesses = 10;
constexpr std::chrono::minutes kGuessesLast{5};

std::string key_of(const std::string& name) { return Digest::of(name_key(name)).hex(); }

}  // namespace

void Tallies::note_guess(const std::string& name) {
  const auto now = std::chrono::steady_clock::now();
  const std::lock_guard lock(mutex_);
  std::erase_if(guesses_, [&](const auto& entry) { return entry.second.until <= now; });
  Guesses& guesses = guesses_.try_emplace(key_of(name), Guesses{0, now + kGuessesLast}).first->second;
  if (guesses.count == kMostGuesses) {
    throw league::TooMany({"quota.guesses"}, std::chrono::ceil<std::chrono::seconds>(guesses.until - now));
  }
  ++guesses.count;
}

void Tallies::forgive(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto found = guesses_.find(key_of(name));
  if (found != guesses_.end() && --found->second.count == 0) guesses_.erase(found);
}

void Tallies::forget(const std::string& name) {
  const std::lock_guard lock(mutex_);
  guesses_.erase(key_of(name));
}

std::shared_ptr<void> Tallies::note_upload(AccountId account, std::int64_t& others) {
  {
    const std::lock_guard lock(mutex_);
    others = uploads_[account]++;
  }
  return {this, [this, account](void*) {
            const std::lock_guard lock(mutex_);
            if (--uploads_[account] == 0) uploads_.erase(account);
          }};
}

void Tallies::note_request(const std::string& route, int status) {
  const std::lock_guard lock(mutex_);
  ++requests_[{route, status}];
}

std::map<std::pair<std::string, int>, std::int64_t> Tallies::requests() {
  const std::lock_guard lock(mutex_);
  return requests_;
}

}  // namespace liga::web
