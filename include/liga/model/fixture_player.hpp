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

struct Played {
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
  virtual std::vector<Played> collect(std::chrono::milliseconds patience) = 0;

  // How many of those that it was given wait for one particular machine, and should not keep the others from work.
  [[nodiscard]] virtual std::size_t held() const { return 0; }
  [[nodiscard]] virtual Workforce workforce() const { return {}; }
};

}  // namespace liga
