#include "liga/league/accounts/guesses.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <vector>

#include "liga/league/submissions/uploads.hpp"
#include "support/games.hpp"

namespace liga::league {
namespace {

using std::chrono::seconds;

class Guesses : public testing::Test {
 protected:
  // The seconds for which a try at the password of `name` waits.
  std::int64_t wait_of(const PasswordSender& claimant, const std::string& name = "ala") {
    const PasswordGuess guess = guess_at(database, name, "some password", claimant).value();
    return std::chrono::duration_cast<seconds>(limiter.reserve_guess(guess, now)).count();
  }

  // Sends guesses at once until one is refused, and gives their waits.
  std::vector<std::int64_t> flood(const PasswordSender& claimant, const std::string& name = "ala") {
    std::vector<std::int64_t> waits;
    try {
      while (waits.size() < 100) waits.push_back(wait_of(claimant, name));
    } catch (const QuotaExceeded& refusal) {
      EXPECT_GT(refusal.retry_after.count(), 0);
    }
    return waits;
  }

  Database database{"", test::catalogue()};
  Account ala = add_account(database, {"ala", "her own password"}, AccountCreator::organiser);
  GuessLimiter limiter;
  GuessLimiter::Clock::time_point now;
  PasswordSender classroom{"10.0.0.1"};
};

TEST_F(Guesses, WaitLongerAfterTenWhetherOrNotTheNameExists) {
  for (const char* name : {"ala", "nobody"})
    EXPECT_THAT(flood(classroom, name), testing::ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7, 15, 25));
  EXPECT_THAT(flood(classroom, " ALA"), testing::IsEmpty());
  now += std::chrono::minutes(16);
  EXPECT_EQ(wait_of(classroom), 0);
}

TEST_F(Guesses, AreNeverRefusedToSomeoneWhoSharesAnAddressWithAPatientGuesser) {
  int checked = 0;
  for (const auto end = now + std::chrono::hours(1); now < end; checked += 2) {
    wait_of(classroom);
    const std::int64_t owners_wait = wait_of(classroom);
    EXPECT_LE(owners_wait, 20);
    now += seconds(owners_wait);
  }
  EXPECT_LE(checked, 360 + 15);
}

TEST_F(Guesses, ThatAreRightDoNotCount) {
  const PasswordGuess guess = guess_at(database, "ala", "her own password", classroom).value();
  for (int i = 0; i < 30; ++i) {
    EXPECT_EQ(limiter.reserve_guess(guess, now).count(), 0);
    limiter.forgive(guess);
  }
}

TEST_F(Guesses, OfAFloodDelayNoOtherAddressAndNobodyWhoHasGivenThePassword) {
  const Account ola = add_account(database, {"ola", "another password"}, AccountCreator::organiser);
  const std::string shared = remember_device(database, ola.id, remember_device(database, ala.id, "junk"));
  const std::string own = remember_device(database, ala.id, "");
  flood(classroom);
  EXPECT_EQ(wait_of({"10.0.0.2"}), 0);
  EXPECT_EQ(wait_of({classroom.address, "", ala.id}), 0);
  EXPECT_THAT(flood({classroom.address, remember_device(database, ola.id, ""), ola.id}), testing::IsEmpty());
  EXPECT_EQ(flood({classroom.address, shared}).size(), 15);
  EXPECT_EQ(wait_of({classroom.address, own}), 0);
}

TEST_F(Guesses, FromManyAddressesAreBoundedTogether) {
  std::size_t booked = 0;
  for (int address = 0; address < 100; ++address) booked += flood({std::to_string(address)}).size();
  EXPECT_EQ(booked, 9 * 15);
}

TEST_F(Guesses, StartAfreshWithANewPassword) {
  const std::string device = remember_device(database, ala.id, "");
  flood(classroom);
  set_password(database, "ala", "a new password");
  EXPECT_EQ(flood(classroom).size(), 15);
  EXPECT_THAT(flood({classroom.address, device}), testing::IsEmpty());
}

TEST_F(Guesses, AtAPasswordThatLigaMadeAreNotLimited) {
  for (int i = 0; i < 200; ++i) EXPECT_FALSE(guess_at(database, "ala", first_password(), classroom));
  EXPECT_TRUE(guess_at(database, "ala", "pass-word-1234", classroom));
}

}  // namespace
}  // namespace liga::league
