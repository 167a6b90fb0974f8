#include "roster.hpp"

#include <gmock/gmock.h>

#include "liga/cluster/nats_server.hpp"

namespace liga::cluster {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class RosterTest : public testing::Test {
 protected:
  RosterTest() { roster.hear(hello, now); }

  void spoil(std::int64_t ticket) { roster.blame("w", ticket, {"no room"}, now); }

  const Traits own{kProtocol, "x86_64", true, {{"java", "17"}}, 1000us};
  Hello hello{"w", "lab", own, 4};
  Moment now = Moment() + 1h;
  Roster roster{own};
};

TEST_F(RosterTest, AWorkerThatFallsSilentIsForgotten) {
  roster.sweep(now + kGoneAfter);
  EXPECT_EQ(roster.slots(), 4);
  roster.sweep(now + kGoneAfter + 1ms);
  EXPECT_EQ(roster.slots(), 0);
}

TEST_F(RosterTest, ThreeSpoiledFixturesSetAWorkerAsideForAWhile) {
  for (const std::int64_t ticket : {1, 2, 1, 2}) spoil(ticket);
  roster.credit("w", now);
  EXPECT_TRUE(roster.is_proven("w"));
  spoil(3);
  EXPECT_FALSE(roster.is_proven("w"));
  EXPECT_EQ(roster.slots(), 0);
  EXPECT_THAT(roster.reports(now)[0].set_aside, HasSubstr("no room"));
  roster.hear(hello, now += 10min);
  roster.sweep(now);
  EXPECT_EQ(roster.slots(), 4);
}

TEST_F(RosterTest, OneBadFixtureCanUseUpItsTriesBeforeTheWorkerIsBlamed) {
  roster.credit("w", now);
  for (int spoils = 0; spoils < 9; ++spoils) spoil(7);
  EXPECT_TRUE(roster.is_proven("w"));
  spoil(7);
  EXPECT_EQ(roster.slots(), 0);
}

TEST_F(RosterTest, TheRateAndTheSpeedAreReported) {
  hello.traits.speed_test = 2000us;
  for (int fixture = 0; fixture < 100; ++fixture) {
    roster.hear(hello, now += 2s);
    roster.credit("w", now);
  }
  const WorkerReport report = roster.reports(now)[0];
  EXPECT_NEAR(report.fixtures_a_minute, 30, 1);
  EXPECT_EQ(report.speed, 0.5);
  EXPECT_TRUE(report.speed_differs());
}

TEST(TraitsTest, AProgramNeedsTheVersionThatAdmittedIt) {
  const Traits daemon{.runtimes = {{"bash", "5"}, {"java", "17"}, {"libc", "2.36"}, {"python3", "3.11"}}};
  const auto queue = [&](const Program& program) { return queue_for(daemon.needed_by(program)); };
  EXPECT_EQ(queue({"cpp", "files", "bot"}), "native");
  EXPECT_EQ(queue({"executable", "static", "bot"}), "native");
  EXPECT_EQ(queue({"executable", "dynamic", "bot"}), "libc");
  EXPECT_EQ(queue({"python", "interpreter", "bot.py"}), "python3");
  EXPECT_EQ(queue({"package", "networked", "start", {{"works/Bot.class"}}}), "bash-java-libc");
  EXPECT_TRUE(daemon.has({{"java", "17"}}));
  EXPECT_FALSE(daemon.has({{"java", "21"}}));
}

TEST(ServerTest, SecretsAreTakenOutOfTheAddress) {
  const NatsServer server = NatsServer::at("nats://ala:p@s:s@lab:4222/", "", "", "");
  EXPECT_EQ(server.url + ' ' + server.user + ' ' + server.secret, "nats://lab:4222 ala p@s:s");
  EXPECT_TRUE(NatsServer::at("tls://token@lab", "", "", "").wants_tls);
  EXPECT_THAT([] { NatsServer::at("http://ala:hush@lab", "", "", ""); },
              testing::ThrowsMessage<UsageError>(testing::Not(HasSubstr("hush"))));
}

}  // namespace
}  // namespace liga::cluster
