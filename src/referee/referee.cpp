#include "liga/referee/referee.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core_pin.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/matches.hpp"
#include "liga/referee/bot_parameters.hpp"
#include "liga/referee/judge_runner.hpp"
#include "match/judge_process.hpp"
#include "match/pipe_match.hpp"
#include "match/restart_match.hpp"
#include "match/tcp_match.hpp"

namespace liga::referee {
namespace {

// Wraps a state so that the person's seats are never due. The person plays them inside advance(), between bots' turns.
class StateWithPerson final : public games::State {
 public:
  StateWithPerson(games::State& match, games::Seats seats, HumanPlayer& person)
      : match_(match), seats_(seats), person_(person) {
    match.after_deal = [this] { person_.watch(match_, HumanPlayer::After::deal); };
  }

  [[nodiscard]] bool over() const override { return match_.over(); }
  [[nodiscard]] int deal() const override { return match_.deal(); }
  [[nodiscard]] games::Seats due() const override { return match_.due() & ~seats_; }
  void tell(games::Seat seat, std::chrono::milliseconds time_left, std::string& out) override {
    match_.tell(seat, time_left, out);
  }
  std::optional<games::RuleViolation> answer(games::Seat seat, std::string_view line) override {
    return match_.answer(seat, line);
  }
  bool excuse(games::Seat seat) override { return match_.excuse(seat); }
  void forfeit(games::Seat seat) override { match_.forfeit(seat); }
  [[nodiscard]] games::ReplyShape reply_shape(games::Seat seat) const override { return match_.reply_shape(seat); }
  void note_status(games::Seat seat, const games::SeatStatus& status) override { match_.note_status(seat, status); }
  std::vector<games::LateFault> take_fouls() override { return match_.take_fouls(); }
  [[nodiscard]] games::MatchOutcome outcome() const override { return match_.outcome(); }
  std::string take_deals() override { return match_.take_deals(); }

  void advance() override {
    for (std::size_t seat = 0; seat < games::kMostSeats; ++seat) {
      if (seats_[seat] && match_.due()[seat]) person_.answer(match_, games::seat_at(seat));
    }
    match_.advance();
    if (over() || (match_.due() & seats_).none()) person_.watch(match_, HumanPlayer::After::move);
  }

 private:
  games::State& match_;
  games::Seats seats_;
  HumanPlayer& person_;
};

void keep_largest(ResourceUse& largest, const ResourceUse& other) {
  for (const auto time : {&ResourceUse::charged, &ResourceUse::processor, &ResourceUse::idle, &ResourceUse::startup,
                          &ResourceUse::slowest}) {
    largest.*time = std::max(largest.*time, other.*time);
  }
  largest.memory_kib = std::max(largest.memory_kib, other.memory_kib);
}

// An entrant with several seats gets the largest of their figures and the first of their faults.
void add_seat(Match& match, const games::TableShape& table, const SeatSetup& setup, const SeatResult& seat_result) {
  const std::size_t seat = index_of(setup.seat);
  const std::size_t entrant = table.entrant_at[seat];
  BotResult& bot = match.result.bots[entrant];
  bot.seed = setup.launch.job.seed;
  keep_largest(bot.resource_use, seat_result.resource_use);
  if (const auto& fault = seat_result.fault; fault && (!bot.fault || fault->deal < bot.fault->deal)) bot.fault = fault;
  std::string& said = match.standard_error[entrant];
  if (!seat_result.standard_error.empty() && table.seats_of(entrant).size() > 1)
    said += (said.empty() || said.ends_with('\n') ? "[seat " : "\n[seat ") + std::to_string(seat) + "]\n";
  said += seat_result.standard_error;
  match.errors_by_deal[entrant] += pack_passages(seat_result.passages);
  match.result.last_told.push_back(seat_result.last_told);
}

std::string last_line(std::string_view text) {
  text = trim(text);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

struct Referee::Impl {
  Impl(const ProgramCache& cache, sandbox::Protection chosen) : programs(cache), protection(chosen) {}

  // Runs `play` on one core, and turns Asio's reports of a lack of descriptors or memory into HostError.
  auto on_one_core(const auto& play, CorePin::Use use = CorePin::Use::busy) {
    try {
      const CorePin pin(use);
      if (!slot) slot.emplace(protection, abandoned);
      slot->has_person = use == CorePin::Use::light;
      slot->core = pin.core();
      slot->sandbox.pin_to(pin.core());
      return play();
    } catch (const boost::system::system_error& error) {
      throw_host_error("watch a bot's pipes", error.code().value());
    } catch (const std::bad_alloc&) {
      throw_host_error("play a match", ENOMEM);
    }
  }

  std::vector<SeatResult> play_state(const games::Game& game, games::State& state,
                                     const std::vector<SeatSetup>& setups) {
    if (game.restarts) return play_with_restarts(*slot, *game.restarts, state, setups);
    return game.tcp ? play_over_tcp(*slot, *game.tcp, state, setups) : play_over_pipes(*slot, state, setups);
  }

  // What the legs of one fixture share.
  struct Plan {
    const games::Game& game;
    const Fixture& fixture;
    games::TableShape table;
    std::unique_ptr<games::Rules> rules;  // null for a game with a judge
    KeyedShuffler shuffler;
    games::Seats people;
    std::vector<SeatSetup> setups{};  // one for each seat that a bot plays
    std::string_view first_leg{};     // its stored form, once it has been played
  };

  [[nodiscard]] Plan plan_for(const games::Game& game, const Fixture& fixture, games::Seats people = {}) const {
    Plan plan{game,
              fixture,
              game.table(fixture.rules),
              game.judged ? nullptr : game.rules(fixture.rules),
              KeyedShuffler(fixture.key),
              people};
    const games::TableShape& table = plan.table;
    if (fixture.bots.size() != table.entrants) throw HostError("there are not enough bots to fill the table");
    for (std::size_t seat = 0; seat < table.entrant_at.size(); ++seat) {
      if (people[seat]) continue;
      plan.setups.push_back({.seat = games::seat_at(seat),
                             .launch = programs.launch(fixture.bots[table.entrant_at[seat]].program, fixture.limits),
                             .time_control = table.time_control,
                             .has_judge = game.judged != nullptr});
    }
    return plan;
  }

  // The standard error of the game's judge is appended to `judge_errors`, which must outlive the state.
  std::unique_ptr<games::State> start_state(const Plan& plan, int leg, std::string& judge_errors) {
    if (plan.rules) return plan.rules->start(plan.shuffler, leg);
    const auto start_judge = [this, &judge_errors](const games::judged::GameDefinition& game) {
      return std::make_unique<JudgeProcess>(
          slot->sandbox, judges.launch_of(game),
          JudgeProcess::Callbacks{[this] { slot->throw_if_stopped(); },
                                  [&](const std::string& text) { judge_errors += text; }});
    };
    return games::judged::start_match(plan.game, plan.fixture.rules, plan.fixture.key, leg, start_judge, plan.first_leg,
                                      plan.people);
  }

  Match play_leg(Plan& plan, int leg, HumanPlayer* person = nullptr) {
    const Fixture& fixture = plan.fixture;
    for (SeatSetup& setup : plan.setups) {
      if (!setup.launch.has_own_seed)
        setup.launch.job.seed = seed_for(fixture.key, leg, plan.table.entrant_at[index_of(setup.seat)]);
    }
    Match match{fixture.game, fixture.rules, fixture.key};
    const std::unique_ptr<games::State> state = start_state(plan, leg, match.judge_errors);
    std::optional<StateWithPerson> shared;
    if (person != nullptr) shared.emplace(*state, plan.people, *person);
    const std::vector<SeatResult> seat_results = play_state(plan.game, shared ? *shared : *state, plan.setups);
    const games::MatchOutcome outcome = state->outcome();
    const auto is_trusted = [](const SeatSetup& setup) { return setup.launch.job.is_trusted; };
    match.result = {fixture.number, leg, outcome.deals,
                    std::ranges::any_of(plan.setups, is_trusted) ? Confinement::none : slot->sandbox.confinement()};
    match.deals = state->take_deals();
    for (std::size_t i = 0; i < fixture.bots.size(); ++i)
      match.result.bots.push_back({fixture.bots[i].name, outcome.placings[i]});
    match.standard_error.resize(fixture.bots.size());
    match.errors_by_deal.resize(fixture.bots.size());
    for (std::size_t i = 0; i < plan.setups.size(); ++i) add_seat(match, plan.table, plan.setups[i], seat_results[i]);
    return match;
  }

  const ProgramCache& programs;
  sandbox::Protection protection;
  JudgeLaunches judges{programs};
  std::atomic<bool> abandoned{false};
  std::optional<SlotContext> slot;  // made by the thread that plays
};

Referee::Referee(const ProgramCache& programs, sandbox::Protection protection)
    : impl_(std::make_unique<Impl>(programs, protection)) {}

Referee::~Referee() = default;

void Referee::abandon() { impl_->abandoned = true; }

FixtureRecord Referee::play(const games::Game& game, const Fixture& fixture) {
  return impl_->on_one_core([&] {
    Impl::Plan plan = impl_->plan_for(game, fixture);
    FixtureRecord record;
    for (int leg = 1; leg <= plan.table.legs; ++leg) {
      record.push_back(impl_->play_leg(plan, leg));
      plan.first_leg = record.front().deals;
    }
    return record;
  });
}

Match Referee::play_with(const games::Game& game, const Fixture& fixture, const games::HumanMode& mode,
                         HumanPlayer& person) {
  const auto play = [&] {
    Impl::Plan plan = impl_->plan_for(game, fixture, mode.seats);
    return impl_->play_leg(plan, mode.leg, &person);
  };
  return impl_->on_one_core(play, CorePin::Use::light);
}

Match Referee::play_trial(const games::Game& game, const Fixture& fixture, int leg) {
  return impl_->on_one_core([&] {
    Impl::Plan plan = impl_->plan_for(game, fixture);
    for (SeatSetup& setup : plan.setups) setup.silence = SilencePolicy::until_stuck;
    return impl_->play_leg(plan, leg);
  });
}

std::optional<bool> Referee::try_mode(const games::Game& game, const Fixture& fixture, const games::BotMode& mode) {
  return impl_->on_one_core([&]() -> std::optional<bool> {
    Impl::Plan plan = impl_->plan_for(game, fixture);
    std::string judge_errors;
    const std::unique_ptr<games::State> state = impl_->start_state(plan, 1, judge_errors);
    while (!state->over() && state->due().none()) state->advance();
    if (state->over()) return std::nullopt;
    SeatSetup& setup = plan.setups.at(std::countr_zero(state->due().to_ulong()));
    setup.launch.mode = mode;
    return play_one_restart(*impl_->slot, game.restarts.value(), *state, setup);
  });
}

TrialResult Referee::play_alone(const games::Game& game, games::State& state, games::TimeControl time_control,
                                const Digest& program, const Limits& limits) {
  const Launch launch = impl_->programs.launch(program, limits);
  return impl_->on_one_core([&] {
    const games::Seat seat = games::seat_at(std::countr_zero(state.due().to_ulong()) % games::kMostSeats);
    auto [resource_use, fault, standard_error, told, transcript, passages] =
        impl_->play_state(game, state, {{seat, launch, time_control, SilencePolicy::until_stuck}}).front();
    games::TrialAttempt attempt{fault, transcript.awaited_input, last_line(transcript.input), transcript.received};
    return TrialResult{std::move(attempt), resource_use, std::move(standard_error), std::move(transcript.input),
                       launch.job.seed};
  });
}

}  // namespace liga::referee
