#include "liga/games/log_verifier.hpp"

#include <algorithm>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"

namespace liga::games {

std::optional<Message> LogVerifier::take(LoggedMatch& logged) {
  const Match& match = logged.match;
  const MatchResult& result = match.result;
  ++matches_;
  if (const auto difference = verify(games_, logged, start_judge_)) {
    return Message{
        "mismatch.in_logged_match",
        {{"match", matches_}, {"fixture", result.fixture}, {"leg", result.leg}, {"what", describe(*difference)}}};
  }
  if (scope_ == Scope::each_match) return std::nullopt;
  if (unless_alone_) return unless_alone_;

  are_all_single_ = are_all_single_ && logged.is_single;
  auto mismatch = place_in_fixture(match);
  if (is_lone_export()) unless_alone_ = std::exchange(mismatch, std::nullopt);
  return mismatch;
}

std::optional<Message> LogVerifier::place_in_fixture(const Match& match) {
  // Exported fixtures may come from different rounds, so the same number alone does not make the same fixture.
  const bool is_same_fixture = matches_ > 1 && match.result.fixture == current_.number &&
                               (current_.legs_seen < current_.legs || match.key == current_.key);
  if (auto mismatch = is_same_fixture ? check_next_leg(match) : begin_fixture(match)) return mismatch;
  if (++current_.legs_seen == current_.legs) ++fixtures_;
  return std::nullopt;
}

std::optional<Message> LogVerifier::finish() const { return is_lone_export() ? std::nullopt : missing_leg(); }

std::optional<Message> LogVerifier::missing_leg() const {
  if (current_.legs_seen == current_.legs) return std::nullopt;
  return Message{"mismatch.leg_missing",
                 {{"fixture", current_.number}, {"leg", current_.legs_seen + 1}, {"legs", current_.legs}}};
}

std::optional<Message> LogVerifier::begin_fixture(const Match& match) {
  if (auto mismatch = missing_leg()) return mismatch;
  const std::int64_t number = match.result.fixture;
  const std::int64_t before = current_.number;
  current_ = {.number = number,
              .legs = games_.of(match.game).table(match.rules).legs,
              .game = match.game,
              .rules = match.rules,
              .key = match.key,
              .bots = names_of(match.result.bots)};
  if (const auto [earlier, is_new] = played_.try_emplace({match.key.hex(), current_.bots}, number); !is_new)
    return Message{"mismatch.repeated", {{"fixture", number}, {"earlier", earlier->second}}};
  if (match.result.leg != 1) return Message{"mismatch.no_first_leg", {{"fixture", number}}};
  if (are_all_single_) return std::nullopt;

  if (number > before + 1) return Message{"mismatch.no_fixture", {{"fixture", before + 1}}};
  if (number <= before) return Message{"mismatch.comes_again", {{"fixture", number}, {"earlier", before}}};
  Names sorted = current_.bots;
  std::ranges::sort(sorted);
  if (const Names& usual = places_.try_emplace(sorted, current_.bots).first->second; usual != current_.bots) {
    return Message{"mismatch.other_bots",
                   {{"fixture", number}, {"bots", join(current_.bots, ", ")}, {"usual", join(usual, ", ")}}};
  }
  return std::nullopt;
}

std::optional<Message> LogVerifier::check_next_leg(const Match& match) const {
  const int leg = match.result.leg;
  const auto mismatch = [&](const Message& what) {
    return Message{"mismatch.in_fixture", {{"fixture", current_.number}, {"what", what}}};
  };
  if (leg <= current_.legs_seen) return mismatch(Message{"mismatch.leg_twice", {{"leg", leg}}});
  if (leg > current_.legs_seen + 1) return mismatch(Message{"mismatch.no_leg", {{"leg", current_.legs_seen + 1}}});
  if (match.key != current_.key || match.game != current_.game || match.rules != current_.rules)
    return mismatch(Message{"mismatch.leg_key", {{"leg", leg}}});
  if (const Names bots = names_of(match.result.bots); bots != current_.bots) {
    return mismatch(
        Message{"mismatch.leg_bots", {{"leg", leg}, {"bots", join(bots, ", ")}, {"first", join(current_.bots, ", ")}}});
  }
  return std::nullopt;
}

}  // namespace liga::games
