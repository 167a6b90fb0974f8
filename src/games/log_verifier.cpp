#include "liga/games/log_verifier.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"

namespace liga::games {

std::optional<std::string> LogVerifier::take(LoggedMatch& logged) {
  const Match& match = logged.match;
  const Result& result = match.result;
  ++matches_;
  if (const auto difference = verify(games_, logged)) {
    return fmt::format("match {} (fixture {}, leg {}), {}", matches_, result.fixture, result.leg,
                       describe(*difference));
  }
  if (scope_ == Scope::each_match) return std::nullopt;
  if (unless_alone_) return unless_alone_;

  are_all_single_ = are_all_single_ && logged.is_single;
  auto mismatch = place_in_fixture(match);
  if (is_lone_export()) unless_alone_ = std::exchange(mismatch, std::nullopt);
  return mismatch;
}

std::optional<std::string> LogVerifier::place_in_fixture(const Match& match) {
  // Exported fixtures may come from different rounds, so the same number alone does not make the same fixture.
  const bool is_same_fixture = matches_ > 1 && match.result.fixture == current_.number &&
                               (current_.legs_seen < current_.legs || match.key == current_.key);
  if (auto mismatch = is_same_fixture ? check_next_leg(match) : begin_fixture(match)) return mismatch;
  if (++current_.legs_seen == current_.legs) ++fixtures_;
  return std::nullopt;
}

std::optional<std::string> LogVerifier::finish() const { return is_lone_export() ? std::nullopt : missing_leg(); }

std::optional<std::string> LogVerifier::missing_leg() const {
  if (current_.legs_seen == current_.legs) return std::nullopt;
  return fmt::format("fixture {}: leg {} of {} is missing", current_.number, current_.legs_seen + 1, current_.legs);
}

std::optional<std::string> LogVerifier::begin_fixture(const Match& match) {
  if (auto mismatch = missing_leg()) return mismatch;
  const std::int64_t number = match.result.fixture;
  const std::int64_t before = current_.number;
  current_ = {.number = number,
              .legs = games_.named(match.game).rules(match.rules)->table().legs,
              .game = match.game,
              .rules = match.rules,
              .key = match.key,
              .bots = names_of(match.result.bots)};
  if (const auto [earlier, is_new] = played_.try_emplace({match.key.hex(), current_.bots}, number); !is_new)
    return fmt::format("fixture {}: it repeats fixture {}, with the same key and bots", number, earlier->second);
  if (match.result.leg != 1) return fmt::format("fixture {}: leg 1 is missing or out of order", number);
  if (are_all_single_) return std::nullopt;

  if (number > before + 1) return fmt::format("fixture {}: it is missing or out of order", before + 1);
  if (number <= before) return fmt::format("fixture {}: it comes again after fixture {}", number, before);
  Names sorted = current_.bots;
  std::ranges::sort(sorted);
  if (const Names& usual = places_.try_emplace(sorted, current_.bots).first->second; usual != current_.bots) {
    return fmt::format("fixture {}: its bots are {}, but in the fixtures before it they are {}", number,
                       join(current_.bots, ", "), join(usual, ", "));
  }
  return std::nullopt;
}

std::optional<std::string> LogVerifier::check_next_leg(const Match& match) const {
  const int leg = match.result.leg;
  const auto mismatch = [&](const std::string& what) { return fmt::format("fixture {}: {}", current_.number, what); };
  if (leg <= current_.legs_seen) return mismatch(fmt::format("leg {} comes twice", leg));
  if (leg > current_.legs_seen + 1)
    return mismatch(fmt::format("leg {} is missing or out of order", current_.legs_seen + 1));
  if (match.key != current_.key || match.game != current_.game || match.rules != current_.rules)
    return mismatch(fmt::format("the key or the rules of leg {} are not those of leg 1", leg));
  if (const Names bots = names_of(match.result.bots); bots != current_.bots) {
    return mismatch(fmt::format("the bots of leg {} are {}, but those of leg 1 are {}", leg, join(bots, ", "),
                                join(current_.bots, ", ")));
  }
  return std::nullopt;
}

}  // namespace liga::games
