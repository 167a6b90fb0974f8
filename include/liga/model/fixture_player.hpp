#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "liga/model/fixture.hpp"
#include "liga/model/record.hpp"
#include "liga/model/worker_report.hpp"

namespace liga {

// The host spoiled a fixture. Nothing of it has been shown, so it can be played again with the same key.
struct Void {
  std::string reason;
  bool lasting = false;  // no fixture can be played until someone changes the host
};

// A fixture that is void this many times is given up.
constexpr int kMostVoids = 3;

// How long to leave the host to recover after a fixture's first or second void.
constexpr std::chrono::milliseconds rest_after(int voids) { return std::chrono::milliseconds(voids == 1 ? 100 : 1000); }

struct EndedFixture {
  Fixture fixture;
  std::variant<Record, Void> outcome;
};

// Something that plays fixtures in the background. One thread drives it. Destroying it abandons what is in play.
class FixturePlayer {
 public:
  virtual ~FixturePlayer() = default;

  // How many fixtures it plays at once. It queues any more.
  [[nodiscard]] virtual std::size_t slots() const = 0;
  virtual void start(Fixture fixture) = 0;
  // Whatever has ended, in any order. With nothing to give, it waits up to `patience`.
  virtual std::vector<EndedFixture> collect(std::chrono::milliseconds patience) = 0;

  // How many of those that it was given wait for one particular machine, and should not keep the others from work.
  [[nodiscard]] virtual std::size_t held() const { return 0; }
  [[nodiscard]] virtual WorkerPool worker_pool() const { return {}; }
};

}  // namespace liga
