#include "worker_registry.hpp"

#include <gmock/gmock.h>

#include "liga/cluster/nats_server.hpp"

namespace liga::cluster {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class WorkerRegistryTest : public testing::Test {
 protected:
  WorkerRegistryTest() { registry.on_heartbeat(hello, now); }

  void spoil(std::int64_t ticket) { registry.record_void("w", ticket, {"no room"}, now); }

  const MachineInfo own{kProtocol, "x86_64", true, {{"java", "17"}}, 1000us};
  Hello hello{"w", "lab", own, 4};
  TimePoint now = TimePoint() + 1h;
  WorkerRegistry registry{own};
};

TEST_F(WorkerRegistryTest, AWorkerThatFallsSilentIsForgotten) {
  registry.expire(now + kGoneAfter);
  EXPECT_EQ(registry.slots(), 4);
  registry.expire(now + kGoneAfter + 1ms);
  EXPECT_EQ(registry.slots(), 0);
}

TEST_F(WorkerRegistryTest, ThreeSpoiledFixturesSetAWorkerAsideForAWhile) {
  for (const std::int64_t ticket : {1, 2, 1, 2}) spoil(ticket);
  registry.record_success("w", now);
  EXPECT_TRUE(registry.is_reliable("w"));
  spoil(3);
  EXPECT_FALSE(registry.is_reliable("w"));
  EXPECT_EQ(registry.slots(), 0);
  EXPECT_THAT(registry.reports(now)[0].set_aside, HasSubstr("no room"));
  registry.on_heartbeat(hello, now += 10min);
  registry.expire(now);
  EXPECT_EQ(registry.slots(), 4);
}

TEST_F(WorkerRegistryTest, OneBadFixtureCanUseUpItsTriesBeforeTheWorkerIsBlamed) {
  registry.record_success("w", now);
  for (int spoils = 0; spoils < 9; ++spoils) spoil(7);
  EXPECT_TRUE(registry.is_reliable("w"));
  spoil(7);
  EXPECT_EQ(registry.slots(), 0);
}

TEST_F(WorkerRegistryTest, TheRateAndTheSpeedAreReported) {
  hello.machine.speed_test = 2000us;
  for (int fixture = 0; fixture < 100; ++fixture) {
    registry.on_heartbeat(hello, now += 2s);
    registry.record_success("w", now);
  }
  const WorkerReport report = registry.reports(now)[0];
  EXPECT_NEAR(report.fixtures_a_minute, 30, 1);
  EXPECT_EQ(report.speed, 0.5);
  EXPECT_TRUE(report.speed_differs());
}

TEST(MachineInfoTest, AProgramNeedsTheVersionThatAdmittedIt) {
  const MachineInfo daemon{.runtimes = {{"bash", "5"}, {"java", "17"}, {"libc", "2.36"}, {"python3", "3.11"}}};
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
