#include "remote_record.hpp"

#include <gmock/gmock.h>

#include "liga/model/error_passage.hpp"
#include "support/chance.hpp"
#include "support/games.hpp"
#include "support/play.hpp"

namespace liga::cluster {
namespace {

using testing::HasSubstr;

class RemoteRecord : public testing::Test {
 protected:
  RemoteRecord() {
    fixture.rules.set("deals", 5);
    for (const int leg : {1, 2}) {
      const auto strategy = [](std::size_t, const std::string&) { return "5 0"; };
      record.push_back(test::play(game, fixture.rules, fixture.key, KeyedShuffler(fixture.key), leg, strategy).match);
    }
    record[0].standard_error[1] = std::string("\xFF\n\0", 3);
  }

  [[nodiscard]] std::string void_reason() const {
    const RemoteOutcome outcome = verify_remote_record(test::catalogue(), encode(record), fixture, "lab", true);
    return std::holds_alternative<VoidReason>(outcome) ? std::get<VoidReason>(outcome).reason : "";
  }

  const games::Game& game = test::catalogue().named("blef");
  Fixture fixture{1, game.id(), Settings::of(game.settings), SecretKey::from_seed("a"), {{"bot0"}, {"bot1"}}};
  FixtureRecord record;
};

TEST_F(RemoteRecord, ATrueRecordArrivesWholeWithItsWorkersName) {
  const auto arrived =
      std::get<FixtureRecord>(verify_remote_record(test::catalogue(), encode(record), fixture, "lab", true));
  ASSERT_EQ(arrived.size(), 2);
  EXPECT_EQ(arrived[1].deals, record[1].deals);
  EXPECT_EQ(arrived[0].standard_error, record[0].standard_error);
  EXPECT_EQ(arrived[1].result.worker, "lab");
}

TEST_F(RemoteRecord, StandardErrorByDealArrives) {
  record[1].errors_by_deal = {"", pack_passages({{.seat = 1, .deal = 4, .last_deal = 4, .head = "why"}})};
  const auto arrived =
      std::get<FixtureRecord>(verify_remote_record(test::catalogue(), encode(record), fixture, "lab", true));
  EXPECT_EQ(arrived[1].errors_by_deal, record[1].errors_by_deal);
  record[1].errors_by_deal[1].pop_back();
  EXPECT_THAT(void_reason(), HasSubstr("does not hold"));
}

TEST_F(RemoteRecord, AForgedScoreIsCaught) {
  record[1].result.bots[0].placing.score += 1;
  EXPECT_THAT(void_reason(), HasSubstr("does not hold"));
}

TEST_F(RemoteRecord, OtherCardsAreCaught) {
  fixture.key = SecretKey::from_seed("b");
  EXPECT_THAT(void_reason(), HasSubstr("deal 1"));
}

TEST_F(RemoteRecord, EachLegMustBeThereOnce) {
  record[1] = record[0];
  EXPECT_THAT(void_reason(), HasSubstr("another match"));
  record.pop_back();
  EXPECT_THAT(void_reason(), HasSubstr("every leg"));
}

TEST_F(RemoteRecord, TheSandboxMustHaveBeenOn) {
  record[0].result.confinement = Confinement::none;
  EXPECT_THAT(void_reason(), HasSubstr("sandbox off"));
}

TEST_F(RemoteRecord, NoDamageGetsPastAsAnotherResult) {
  test::Chance chance(1);
  const std::string whole = encode(record);
  for (int round = 0; round < 500; ++round) {
    std::string sent = whole;
    sent[chance.below(std::ssize(sent))] = static_cast<char>(chance.below(256));
    const RemoteOutcome outcome =
        verify_remote_record(test::catalogue(), round % 5 == 0 ? sent.substr(0, chance.below(std::ssize(sent))) : sent,
                             fixture, "lab", true);
    if (const auto* taken = std::get_if<FixtureRecord>(&outcome)) {
      EXPECT_EQ((*taken)[0].result.bots[0].placing, record[0].result.bots[0].placing);
    }
  }
}

}  // namespace
}  // namespace liga::cluster
