#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "liga/games/match_log.hpp"

namespace liga::games {

// Checks the matches of one log file, in their order. Each must agree with its replay, and together they must be whole
// fixtures: every leg once and in order, with one key, one set of rules and the same bots in the same places.
//
// A file that `liga match --log` wrote must also hold every fixture from the first. Matches that were exported one by
// one may be any choice of fixtures, and one such match may stand alone.
//
// A mismatch is returned as a message that names the fixture. Do not use the verifier after its first mismatch. One
// thread uses it.
class LogVerifier {
 public:
  enum class Scope { whole_fixtures, each_match };

  // `games` must outlive the verifier. `start_judge` is as for verify().
  LogVerifier(const Catalogue& games, Scope scope, judged::StartJudge start_judge = {})
      : games_(games), scope_(scope), start_judge_(std::move(start_judge)) {}

  // Decodes the match's deals and checks it. Throws Refusal if its header names an unknown game or a wrong setting.
  std::optional<Message> take(LoggedMatch& logged);
  // Call this after the last match. It reports a last fixture that lacks a leg.
  [[nodiscard]] std::optional<Message> finish() const;

  [[nodiscard]] std::int64_t matches() const { return matches_; }
  // Counts the fixtures that were found whole. There are none if the matches were only checked one by one.
  [[nodiscard]] std::int64_t fixtures() const { return fixtures_; }

 private:
  using Names = std::vector<std::string>;

  // The fixture that was begun last.
  struct Current {
    std::int64_t number = 0;
    int legs = 0;
    int legs_seen = 0;
    GameId game;
    Settings rules;
    SecretKey key;
    Names bots;
  };

  [[nodiscard]] bool is_lone_export() const { return are_all_single_ && matches_ == 1; }
  std::optional<Message> place_in_fixture(const Match& match);
  std::optional<Message> begin_fixture(const Match& match);
  [[nodiscard]] std::optional<Message> check_next_leg(const Match& match) const;
  [[nodiscard]] std::optional<Message> missing_leg() const;

  const Catalogue& games_;
  Scope scope_;
  judged::StartJudge start_judge_;
  std::int64_t matches_ = 0;
  std::int64_t fixtures_ = 0;
  bool are_all_single_ = true;
  std::optional<Message> unless_alone_;  // The first match's mismatch, which counts only if a second follows.
  Current current_;
  std::map<std::pair<std::string, Names>, std::int64_t> played_;  // Each fixture's number, by key and bots.
  std::map<Names, Names> places_;                                 // The order of each set of bots, by sorted names.
};

}  // namespace liga::games
