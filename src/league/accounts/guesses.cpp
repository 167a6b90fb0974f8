#include "liga/league/accounts/guesses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/quotas.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {
namespace {

using std::chrono::seconds;

constexpr int kGuessesWithoutDelay = 10;
constexpr seconds kLongestGap{10};
// This is well within the minute for which a proxy waits for an answer.
constexpr seconds kLongestWait{30};
constexpr std::chrono::minutes kRememberedFor{15};
// Any further addresses count as one, so that having many does not multiply the guesses without end.
constexpr std::ptrdiff_t kMostAddresses = 8;

constexpr std::size_t kMostProofs = 40;
constexpr std::size_t kProofLength = 16;

// A device's text is its random id and then its proofs, with dots between. Only the database knows the hash's salt.
std::string proof_for(const Account& account, std::string_view id) {
  return Digest::of(fmt::format("device {} {}", id, account.password_hash)).hex().substr(0, kProofLength);
}

std::vector<std::string> parts_of(std::string_view device) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(device, '.')) {
    if (part.size() != kProofLength || part.find_first_not_of("0123456789abcdef") != std::string_view::npos) return {};
    if (parts.size() <= kMostProofs) parts.emplace_back(part);
  }
  return parts;
}

// Digests are compared, so the time taken says nothing of the proof.
bool has_proof(const std::vector<std::string>& device, const Account& account) {
  if (device.empty()) return false;
  const Digest wanted = Digest::of(proof_for(account, device.front()));
  return std::ranges::any_of(device, [&](const std::string& part) { return Digest::of(part) == wanted; });
}

bool has_form_of_first_password(std::string_view password) {
  const auto is_group = [](std::string_view group) {
    return group.size() == 4 && group.find_first_not_of("abcdefghjkmnpqrstuvwxyz23456789") == std::string_view::npos;
  };
  const std::vector<std::string_view> groups = split(password, '-');
  return groups.size() == 3 && std::ranges::all_of(groups, is_group);
}

// Returns the least time between guesses, which doubles from one second.
seconds gap_after(int wrong) {
  if (wrong < kGuessesWithoutDelay) return {};
  return std::min(seconds(1 << std::min(wrong - kGuessesWithoutDelay, 8)), kLongestGap);
}

}  // namespace

std::optional<PasswordGuess> guess_at(Database& database, std::string_view name, std::string_view password,
                                      const PasswordSender& password_sender) {
  const auto account = store::find_account(database, name);
  if (has_form_of_first_password(password)) return std::nullopt;
  const std::string target = Digest::of(account ? "hash " + account->password_hash : "name " + name_key(name)).hex();
  if (account && password_sender.signed_in == account->id) return PasswordGuess{target, "signed in", true};
  const std::vector<std::string> device = parts_of(password_sender.device);
  if (account && has_proof(device, *account)) return PasswordGuess{target, "device " + device.front(), true};
  return PasswordGuess{target, "address " + password_sender.address};
}

std::string remember_device(Database& database, AccountId account, std::string_view device) {
  std::vector<std::string> parts = parts_of(device);
  if (parts.empty()) parts.push_back(SecretKey::random().hex().substr(0, kProofLength));
  if (const auto stored = store::find_account(database, account)) {
    const std::string proof = proof_for(*stored, parts.front());
    std::erase(parts, proof);
    parts.insert(parts.begin() + 1, proof);
  }
  parts.resize(std::min(parts.size(), kMostProofs + 1));
  return join(parts, ".");
}

std::string GuessLimiter::key_among(const Senders& senders, const PasswordGuess& guess) {
  const auto addresses = std::ranges::count_if(senders, [](const auto& entry) { return !entry.second.is_trusted; });
  return guess.is_trusted || senders.contains(guess.sender) || addresses < kMostAddresses ? guess.sender : "the rest";
}

void GuessLimiter::forget_old(Clock::time_point now) {
  if (now < next_forgetting_) return;
  next_forgetting_ = now + std::chrono::minutes(1);
  for (auto& [target, senders] : targets_)
    std::erase_if(senders, [&](const auto& entry) { return entry.second.last_turn + kRememberedFor <= now; });
  std::erase_if(targets_, [](const auto& entry) { return entry.second.empty(); });
}

GuessLimiter::Clock::duration GuessLimiter::reserve_guess(const PasswordGuess& guess, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  forget_old(now);
  Senders& senders = targets_[guess.target];
  Record& record = senders.try_emplace(key_among(senders, guess), Record{0, guess.is_trusted, now}).first->second;
  const seconds gap = gap_after(record.wrong);
  const Clock::time_point turn = gap == seconds() ? now : std::max(now, record.last_turn + gap);
  if (turn - now > kLongestWait)
    throw QuotaExceeded({"quota.guesses"}, std::chrono::ceil<seconds>(turn - now - kLongestWait));
  ++record.wrong;
  record.last_turn = turn;
  return turn - now;
}

void GuessLimiter::forgive(const PasswordGuess& guess) {
  const std::lock_guard lock(mutex_);
  const auto target = targets_.find(guess.target);
  if (target == targets_.end()) return;
  Senders& senders = target->second;
  const auto record = senders.find(key_among(senders, guess));
  if (record != senders.end() && --record->second.wrong == 0) senders.erase(record);
}

}  // namespace liga::league
