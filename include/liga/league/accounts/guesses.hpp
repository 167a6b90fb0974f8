#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "liga/league/accounts/accounts.hpp"

// Keeps the guessing of passwords slow, without letting a guesser lock the account's owner out. Wrong guesses delay
// only later guesses of the same sender at the same password.
namespace liga::league {

// What is known of someone who offers a password.
struct PasswordSender {
  std::string address;
  std::string device;                  // the text that remember_device() gave their browser, if any
  std::optional<AccountId> signed_in;  // by a session or a token
};

// One try at a password.
struct PasswordGuess {
  std::string target;  // a new password is a new target, whichever process sets it
  std::string sender;
  bool is_trusted = false;  // the sender has given this password before
};

// Describes a try at a password, or returns nothing if it needs no limit. A password in the form of first_password()
// has too many bits to be guessed, so a new password from the organiser always lets its owner in.
std::optional<PasswordGuess> guess_at(Database& database, std::string_view name, std::string_view password,
                                      const PasswordSender& password_sender);

// Adds to a browser's `device` text a proof that it has given the account's present password. The text names nobody,
// and keeps the proofs of the last forty accounts, since a school's computer has many users.
std::string remember_device(Database& database, AccountId account, std::string_view device);

// Counts guesses in memory. The web server owns one, and any thread may use it.
class GuessLimiter {
 public:
  using Clock = std::chrono::steady_clock;

  // Returns how long the guess must wait before it is checked. It counts as wrong until forgive() is called, so sending
  // many at once does not avoid the limit. Throws QuotaExceeded if the sender has too many guesses waiting.
  Clock::duration reserve_guess(const PasswordGuess& guess, Clock::time_point now);
  void forgive(const PasswordGuess& guess);

 private:
  struct Record {
    int wrong = 0;
    bool is_trusted = false;
    Clock::time_point last_turn;
  };
  using Senders = std::map<std::string, Record>;

  static std::string key_among(const Senders& senders, const PasswordGuess& guess);
  void forget_old(Clock::time_point now);

  std::mutex mutex_;
  std::map<std::string, Senders> targets_;
  Clock::time_point next_forgetting_;
};

}  // namespace liga::league
