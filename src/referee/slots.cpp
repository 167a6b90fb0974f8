#include "liga/referee/slots.hpp"

#include <algorithm>
#include <system_error>

#include "core_pin.hpp"
#include "liga/core/signals.hpp"
#include "liga/sandbox/processor_share.hpp"

namespace liga::referee {

// The share is rounded down, since one more slot would only have the kernel throttle them all.
std::size_t usable_cores() {
  const auto cores = static_cast<double>(CorePin::core_count());
  return static_cast<std::size_t>(std::clamp(sandbox::processor_share().value_or(cores), 1.0, cores));
}

Slots::Slots(PlayResources resources, std::size_t count, std::function<void()> on_result)
    : resources_(resources), count_(count), on_result_(std::move(on_result)) {}

Slots::~Slots() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  for (const auto& referee : referees_) referee->abandon();
  work_ready_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Slots::start(Fixture fixture) {
  if (threads_.size() < count_ && unfinished_ >= threads_.size()) add_slot();
  ++unfinished_;
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(fixture));
  }
  work_ready_.notify_one();
}

void Slots::add_slot() {
  Referee& referee = *referees_.emplace_back(std::make_unique<Referee>(resources_.programs, resources_.protection));
  try {
    threads_.emplace_back([this, &referee] { work(referee); });
  } catch (const std::system_error& error) {
    throw_host_error("start a slot", error.code().value());
  }
}

std::vector<EndedFixture> Slots::collect(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  result_ready_.wait_for(lock, patience, [&] { return !played_.empty(); });
  unfinished_ -= played_.size();
  return std::exchange(played_, {});
}

void Slots::work(Referee& referee) {
  std::unique_lock lock(mutex_);
  for (;;) {
    work_ready_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    if (closing_) return;
    EndedFixture played{std::move(waiting_.front())};
    waiting_.pop_front();
    lock.unlock();
    try {
      played.outcome = referee.play(resources_.games.of(played.fixture.game), played.fixture);
    } catch (const Interrupted&) {
      return;
    } catch (const JudgeError& error) {
      played.outcome = VoidReason::of(error.failure());
    } catch (const std::exception& error) {
      played.outcome =
          VoidReason{error.what(), is_lasting(error) || dynamic_cast<const UsageError*>(&error) != nullptr};
    }
    lock.lock();
    played_.push_back(std::move(played));
    lock.unlock();
    result_ready_.notify_one();
    if (on_result_) on_result_();
    lock.lock();
  }
}

}  // namespace liga::referee
