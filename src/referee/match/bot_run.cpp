#include "match/bot_run.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "match/fault_messages.hpp"

namespace liga::referee {

BotRun::BotRun(SlotContext& slot, const Launch& launch, games::TimeControl control)
    : slot_(slot),
      launch_(launch),
      control_(control),
      process_(slot, launch, {games::kLongestTurnOutput, true}),
      clock_(control, launch.allowance, process_) {
  process_.tree().await_start();
}

BotRun::Output BotRun::play_turn(std::string input, std::string_view stay_line) {
  sandbox::ProcessTree& tree = process_.tree();
  clock_.ask();
  process_.unsent_input() = std::move(input);
  process_.send();
  tree.set_stopped(false);
  RefereeMeter referee(slot_);
  referee.restart();
  Output output;
  for (auto stamp = std::chrono::steady_clock::now();;) {
    if (!launch_.mode.stays && process_.all_sent()) process_.end_input();
    process_.listen(true);
    if (!tree.ending()) slot_.loop.wait();
    const auto now = std::chrono::steady_clock::now();
    slot_.loop.poll();
    const bool served = process_.handle_events();
    slot_.throw_if_stopped();
    const Interval interval = referee.read(now - std::exchange(stamp, now));
    const nanoseconds length = interval.stalled ? nanoseconds() : interval.length;
    clock_.read(length, served ? std::min(interval.lateness, length) : nanoseconds());
    if (!tree.ending()) tree.check_memory();

    const std::size_t in_time = output.text.size();
    const std::optional<End> end = read_lines(output.text, stay_line);
    const bool has_printed = output.text.size() > in_time || end == End::asked_to_stay;
    if (has_printed) clock_.settle();
    if (has_printed || trim(output.text).empty()) resource_use_ = clock_.resource_use();
    if (clock_.out_of_time()) return {output.text.substr(0, in_time), End::out_of_time};
    if (!end) continue;
    output.end = *end;
    if (end != End::asked_to_stay) return output;
    tree.set_stopped(true);
    clock_.answered();
    has_answered_ = true;
    return output;
  }
}

// Returns how the turn's output has ended, if it has. A line needs no line feed if it is the last.
std::optional<BotRun::End> BotRun::read_lines(std::string& text, std::string_view stay_line) {
  LineBuffer& lines = process_.lines();
  while (text.size() <= games::kLongestTurnOutput) {
    const LineBuffer::Holds holds = lines.scan();
    if (holds == LineBuffer::Holds::overlong_line) break;
    if (holds == LineBuffer::Holds::no_line && process_.read_output()) continue;
    const std::string_view line = lines.front();
    const std::size_t request = line.find(stay_line);
    const bool is_last = holds == LineBuffer::Holds::no_line;
    if (is_last && request == std::string_view::npos && !process_.tree().ending()) return std::nullopt;
    text.append(line.substr(0, request)).append(is_last ? "" : "\n");
    lines.pop();
    if (request != std::string_view::npos) return End::asked_to_stay;
    if (is_last) return End::ended;
  }
  return End::too_long;
}

games::RuleViolation BotRun::timeout(std::string_view printed) {
  resource_use_ = clock_.resource_use();
  games::TimeControl control = control_;
  if (!has_answered_) control.time = control.first;
  const bool awaits_input = launch_.mode.stays && trim(printed).empty() && !process_.tree().ending() &&
                            resource_use_.idle > control.time / 2 &&
                            process_.tree().meter().reads_input() != sandbox::Meter::Reading::no;
  return timeout_fault({control, resource_use_, clock_.stretched(), false, awaits_input, process_.lines().front()});
}

void BotRun::end() {
  process_.kill();
  process_.tree().await_death();
  process_.read_remaining();
  resource_use_.memory_kib = process_.tree().peak_memory_kib();
}

}  // namespace liga::referee
