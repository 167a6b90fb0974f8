#include "liga/referee/referee.hpp"

#include <algorithm>

#include "core_claim.hpp"
#include "liga/core/text.hpp"
#include "match_play.hpp"

namespace liga::referee {
namespace {

void keep_largest(Effort& largest, const Effort& other) {
  for (const auto time : {&Effort::charged, &Effort::processor, &Effort::idle, &Effort::startup, &Effort::slowest}) {
    largest.*time = std::max(largest.*time, other.*time);
  }
  largest.memory_kib = std::max(largest.memory_kib, other.memory_kib);
}

// An entrant with several seats gets the largest of their figures and the first of their faults.
void add_seat(Match& match, std::size_t entrant, Player& player, const Effort& effort) {
  BotResult& bot = match.result.bots[entrant];
  keep_largest(bot.effort, effort);
  if (const auto& fault = player.fault(); fault && (!bot.fault || fault->deal < bot.fault->deal)) bot.fault = fault;
  match.standard_error[entrant] += player.process().standard_error().text();
  match.result.last_told.push_back(player.last_told());
}

std::string last_line(std::string_view text) {
  text = trim(text);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

struct Referee::Parts {
  Parts(const ProgramCache& cache, sandbox::Protection chosen) : programs(cache), protection(chosen) {}

  // Runs `play` on one core. Asio reports a lack of descriptors or memory in its own way.
  auto on_one_core(const auto& play) {
    try {
      const CoreClaim claim;
      if (!bench) bench.emplace(protection, abandoned);
      bench->sandbox.hold_to(claim.core());
      return play(claim.core());
    } catch (const boost::system::system_error& error) {
      throw_host_error("watch a bot's pipes", error.code().value());
    } catch (const std::bad_alloc&) {
      throw_host_error("play a match", ENOMEM);
    }
  }

  Match play_leg(const Fixture& fixture, const games::Rules& rules, int leg, const std::vector<Player::Setup>& setups) {
    const KeyedShuffler shuffler(fixture.key);
    const auto state = rules.start(shuffler, leg);
    MatchPlay play(*bench, *state, setups);
    const std::vector<Effort> efforts = play.run();

    const games::Outcome outcome = state->outcome();
    Match match{fixture.game,
                fixture.rules,
                fixture.key,
                {fixture.number, leg, outcome.deals, protection == sandbox::Protection::on},
                state->take_deals()};
    for (std::size_t i = 0; i < fixture.bots.size(); ++i)
      match.result.bots.push_back({fixture.bots[i].name, outcome.placings[i]});
    match.standard_error.resize(fixture.bots.size());
    const games::Table table = rules.table();
    for (std::size_t seat = 0; seat < setups.size(); ++seat) {
      add_seat(match, table.entrant_at[seat], play.players()[seat], efforts[seat]);
    }
    return match;
  }

  const ProgramCache& programs;
  sandbox::Protection protection;
  std::atomic<bool> abandoned{false};
  std::optional<Bench> bench;  // made by the thread that plays
};

Referee::Referee(const ProgramCache& programs, sandbox::Protection protection)
    : parts_(std::make_unique<Parts>(programs, protection)) {}

Referee::~Referee() = default;

void Referee::abandon() { parts_->abandoned = true; }

Record Referee::play(const Fixture& fixture) {
  const auto rules = games::named(fixture.game).rules(fixture.rules);
  const games::Table table = rules->table();
  LIGA_ASSERT(fixture.bots.size() == table.entrants);
  std::vector<Launch> launches;
  launches.reserve(fixture.bots.size());
  for (const Bot& bot : fixture.bots) launches.push_back(parts_->programs.launch(bot.program, fixture.limits));

  return parts_->on_one_core([&](int core) {
    std::vector<Player::Setup> setups;
    setups.reserve(table.entrant_at.size());
    for (const std::size_t entrant : table.entrant_at) {
      setups.push_back(
          {games::seat_at(setups.size()), launches[entrant], table.time_control, Patience::whole_clock, core});
    }
    Record record;
    for (int leg = 1; leg <= table.legs; ++leg) record.push_back(parts_->play_leg(fixture, *rules, leg, setups));
    return record;
  });
}

Solo Referee::play_alone(games::State& state, games::TimeControl time_control, const Digest& program,
                         const Limits& limits) {
  const Launch launch = parts_->programs.launch(program, limits);
  return parts_->on_one_core([&](int core) {
    MatchPlay play(*parts_->bench, state, {{games::seat_at(0), launch, time_control, Patience::until_stuck, core}});
    const Effort effort = play.run().front();
    Player& player = play.players().front();
    Player::Transcript& transcript = player.transcript();
    games::Attempt attempt{player.fault(), transcript.awaited_input, last_line(transcript.input), transcript.received};
    return Solo{std::move(attempt), effort, player.process().standard_error().text(), std::move(transcript.input)};
  });
}

}  // namespace liga::referee
