#include "match/restart_match.hpp"

#include <algorithm>
#include <deque>

#include "liga/core/text.hpp"
#include "match/bot_run.hpp"
#include "match/fault_messages.hpp"

namespace liga::referee {
namespace {

// Runs one seat through all the processes of its bot. It borrows the slot and `restarts`.
class RestartedSeat {
 public:
  RestartedSeat(SlotContext& slot, const games::Restarts& restarts, const SeatSetup& setup)
      : slot_(slot),
        restarts_(restarts),
        setup_(setup),
        control_(restarts.clock_for(setup.time_control, setup.launch.language)),
        dialogue_(restarts.make_dialogue(setup.launch.mode.format)) {
    setup_.launch.job.resources.reserve += restarts.reserve;
  }

  [[nodiscard]] games::Seat seat() const { return setup_.seat; }
  [[nodiscard]] bool asked_to_stay() const { return asked_to_stay_; }
  [[nodiscard]] games::SeatStatus status() const {
    return {setup_.time_control.time, fault_ ? std::optional(fault_->kind) : std::nullopt, said_too_much_};
  }

  void play_turn(games::State& state) {
    std::string message;
    state.tell(setup_.seat, control_.time, message);
    dialogue_->take_message(message);
    deal_ = state.deal();
    auto outcome = setup_.launch.too_large ? ending_fault({sandbox::StopCause::Cause::memory}, setup_.launch, "")
                                           : outcome_of(output_of_turn());
    control_.allowance = {};
    if (const auto* reply = std::get_if<games::Dialogue::Reply>(&outcome)) {
      if (!reply->remark.empty()) keep_errors(reply->remark + '\n');
      auto violation = state.answer(setup_.seat, reply->answer);
      if (!violation) return;
      outcome = std::move(*violation);
    }
    auto& [kind, words] = std::get<games::RuleViolation>(outcome);
    take_foul({kind, deal_, std::move(words)});
    state.forfeit(setup_.seat);
  }

  void take_foul(Fault fault) {
    fault_ = std::move(fault);
    end_run();
  }

  SeatResult finish() {
    end_run();
    return {total_, fault_, standard_error_.text(), setup_.time_control.time, {}, passages_.take(index_of(seat()))};
  }

 private:
  using Outcome = std::variant<games::Dialogue::Reply, games::RuleViolation>;

  // Some bots ask to stay and then exit. Such a bot is started afresh, as it would be had it not asked.
  BotRun::Output output_of_turn() {
    charged_before_ = run_ ? run_->resource_use().charged : std::chrono::microseconds();
    if (run_) {
      BotRun::Output output = run_->play_turn(dialogue_->input(false), restarts_.stay_line);
      if (output.end != BotRun::End::ended || !trim(output.text).empty() || !has_exited_well()) return output;
      end_run();
      charged_before_ = {};
    }
    // Each run of a match gets the next seed, or a bot would draw the same numbers in every turn.
    if (std::exchange(has_run_, true)) setup_.launch.job.seed = setup_.launch.job.seed % kLargestSeed + 1;
    return run_.emplace(slot_, setup_.launch, control_).play_turn(dialogue_->input(true), restarts_.stay_line);
  }

  [[nodiscard]] bool has_exited_well() {
    const auto& ending = run_->process().tree().ending();
    return ending && ending->cause == sandbox::StopCause::Cause::exit && ending->code == 0;
  }

  // A whole reply counts, whatever the bot does after printing it.
  Outcome outcome_of(const BotRun::Output& output) {
    using enum BotRun::End;
    said_too_much_ = output.end == too_long;
    asked_to_stay_ = output.end == asked_to_stay;
    Outcome outcome =
        said_too_much_
            ? games::RuleViolation{FaultKind::bad_reply,
                                   {"judged.long_reply", {{"most", std::int64_t{games::kLongestTurnOutput / kKiB}}}}}
            : dialogue_->take_output(output.text);
    const bool has_reply = std::holds_alternative<games::Dialogue::Reply>(outcome);
    if (!has_reply && output.end == out_of_time) outcome = run_->timeout(output.text);
    total_.slowest = std::max(total_.slowest, run_->resource_use().charged - charged_before_);
    const auto ending = has_exited_well() ? std::nullopt : run_->process().tree().ending();
    std::string errors;
    if (asked_to_stay_ && setup_.launch.mode.stays) {
      run_->process().read_errors();
      keep_errors(run_->process().take_standard_error());
    } else {
      errors = end_run();
    }
    const bool is_over_memory = ending && ending->cause == sandbox::StopCause::Cause::memory;
    if (ending && (is_over_memory || (!has_reply && output.end == ended)))
      return ending_fault(*ending, setup_.launch, errors);
    return outcome;
  }

  // Returns the last of the run's standard error.
  std::string end_run() {
    if (!run_) return "";
    run_->end();
    const ResourceUse& use = run_->resource_use();
    total_.charged += use.charged;
    total_.processor += use.processor;
    total_.idle += use.idle;
    if (total_.memory_kib == 0)
      total_.startup = std::min<std::chrono::microseconds>(use.startup, setup_.launch.allowance);
    total_.memory_kib = std::max(total_.memory_kib, use.memory_kib);
    std::string errors = run_->process().take_standard_error();
    run_.reset();
    keep_errors(errors);
    return errors;
  }

  void keep_errors(std::string_view text) {
    if (text.empty()) return;
    standard_error_.append(text);
    passages_.append(deal_, true, text);
  }

  SlotContext& slot_;
  const games::Restarts& restarts_;
  SeatSetup setup_;
  games::TimeControl control_;
  std::unique_ptr<games::Dialogue> dialogue_;
  std::optional<BotRun> run_;
  bool has_run_ = false;
  int deal_ = 1;
  std::chrono::microseconds charged_before_{};  // the run's time before this turn
  bool asked_to_stay_ = false;
  bool said_too_much_ = false;
  std::optional<Fault> fault_;
  ResourceUse total_;
  ClippedText standard_error_;
  PassageKeeper passages_;
};

}  // namespace

std::vector<SeatResult> play_with_restarts(SlotContext& slot, const games::Restarts& restarts, games::State& state,
                                           const std::vector<SeatSetup>& setups) {
  std::deque<RestartedSeat> seats;
  for (const SeatSetup& setup : setups) seats.emplace_back(slot, restarts, setup);
  for (;; state.advance()) {
    for (games::LateFault& foul : state.take_fouls()) {
      const auto seat = std::ranges::find(seats, foul.seat, &RestartedSeat::seat);
      if (seat != seats.end()) seat->take_foul(std::move(foul.fault));
    }
    if (state.over()) break;
    const games::Seats due = state.due();
    for (RestartedSeat& seat : seats) {
      if (due[index_of(seat.seat())]) seat.play_turn(state);
      state.note_status(seat.seat(), seat.status());
    }
  }
  std::vector<SeatResult> seat_results;
  for (RestartedSeat& seat : seats) seat_results.push_back(seat.finish());
  return seat_results;
}

std::optional<bool> play_one_restart(SlotContext& slot, const games::Restarts& restarts, games::State& state,
                                     const SeatSetup& setup) {
  RestartedSeat seat(slot, restarts, setup);
  seat.play_turn(state);
  return seat.finish().fault ? std::nullopt : std::optional(seat.asked_to_stay());
}

}  // namespace liga::referee
