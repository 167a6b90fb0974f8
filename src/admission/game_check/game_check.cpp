#include "liga/admission/game_check.hpp"

#include <algorithm>
#include <set>
#include <thread>

#include "game_check/seat_advantage.hpp"
#include "game_check/wrong_replies.hpp"
#include "liga/admission/admitter.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/replay.hpp"
#include "liga/referee/judge_runner.hpp"

namespace liga::admission {
namespace {

using std::chrono::seconds;
using Steady = std::chrono::steady_clock;
using Status = GameFinding::Status;

// How much a check does. Each test stops at its count or at its time, whichever comes first.
struct Effort {
  int samples;  // matches for each size of table
  int repeats;  // runs of the judge on an input that it has had before
  seconds for_a_test;
};
constexpr Effort kQuickEffort{1, 8, seconds(2)};
constexpr Effort kFullEffort{3, 24, seconds(30)};

constexpr int kTurnsAfterDeviation = 200;
constexpr std::size_t kFewestSeatMatches = 10;
constexpr std::size_t kMostSeatMatches = 200;
constexpr seconds kTimeForSeats{8};
// A judge that seeds its chance with time() repeats itself within one second.
constexpr std::chrono::milliseconds kNextSecond{1100};

class GameChecker {
 public:
  GameChecker(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game,
              const Settings& settings, CheckDepth depth, const std::function<void(const GameFinding&)>& report)
      : programs_(programs),
        protection_(protection),
        game_(game),
        settings_(settings),
        is_of_repeatability_(depth == CheckDepth::repeatability),
        is_full_(depth == CheckDepth::full),
        effort_(is_full_ ? kFullEffort : kQuickEffort),
        report_(report) {}

  void run() {
    if (!manifest().rules && is_full_) report_({"rules", Status::warning, {{"game_check.no_rules"}}});
    try {
      choose_bots();
      play_samples();
    } catch (const JudgeError& error) {
      return report_({"matches", Status::failed, {{"game_check.match_failed"}}, error.failure()});
    }
    const Steady::time_point sampled = Steady::now();
    if (!is_of_repeatability_) report_of_judge(try_wrong_replies());
    report_of_judge(manifest().is_repeatable ? repeat_inputs(sampled)
                                             : GameFinding{"same_seed", Status::warning, {{"game_check.own_luck"}}});
    if (is_full_ && !bots_.empty() && !manifest().is_solo()) report_(measure_seats());
  }

 private:
  [[nodiscard]] const games::judged::Manifest& manifest() const { return game_.judged->manifest; }

  // Another site's judge cannot be changed, so what is wrong with it is only a warning, and no advice is given.
  void report_of_judge(GameFinding finding) const {
    if (finding.status == Status::failed && manifest().is_foreign) {
      finding.status = Status::warning;
      finding.words.front() = {"game_check.foreign." + finding.check};
    }
    report_(finding);
  }

  // A quick check takes the first bot that builds, and a full one all that are admitted.
  void choose_bots() {
    std::vector<std::pair<std::string, Upload>> uploads;
    for (const games::HouseBot& bot : game_.house_bots) uploads.emplace_back(bot.full_name(), Upload::of(bot));
    std::set<std::string> starters;
    for (const games::judged::TranslatedText& starter : manifest().starters) starters.insert({starter.en, starter.pl});
    for (const std::string& path : starters) uploads.emplace_back(path, Upload::of(path, game_.judged->files_at(path)));
    for (const auto& [name, upload] : uploads) {
      const auto program =
          is_full_ ? admit(name, upload) : Builder(programs_, protection_, game_).build(upload).program;
      if (program) bots_.push_back({name, *program});
      if (program && !is_full_) return;
    }
  }

  std::optional<Digest> admit(const std::string& name, const Upload& upload) {
    const Admission admission = Admitter(programs_, protection_).admit(upload, game_, settings_);
    GameFinding finding{"bot", Status::passed, {{"game_check.bot_admitted", {{"bot", name}}}}};
    if (!admission.program) {
      finding = {"bot", Status::failed, {{"game_check.bot_refused", {{"bot", name}}}}};
      std::ranges::copy(admission.verdict.explanation, std::back_inserter(finding.words));
    }
    report_(finding);
    return admission.program;
  }

  // Returns the rules of the smallest table, and then those of the largest if that differs.
  [[nodiscard]] std::vector<Settings> tables() const {
    std::vector<Settings> all;
    for (const std::int64_t seats : std::set{manifest().least_seats, manifest().most_seats}) {
      Settings& rules = all.emplace_back(Settings::of(game_.settings, settings_));
      if (!game_.seats_setting.empty()) rules.set(game_.seats_setting, seats);
    }
    return all;
  }

  // The guest takes the first seat, and the game's first bot the others.
  Match play(const Settings& rules, const Bot& guest) {
    Fixture fixture{.game = game_.id(),
                    .rules = rules,
                    .key = SecretKey::from_seed("check " + std::to_string(++seeds_used_)),
                    .limits = Limits::from(Settings::of(game_.limits.definitions(), settings_))};
    fixture.bots.assign(game_.table(rules).entrants, bots_.front());
    fixture.bots.front() = guest;
    return referee_.play_trial(game_, fixture, 1);
  }

  void play_samples() {
    for (const Settings& rules : tables()) {
      Script& script = scripts_.emplace_back(Script{rules, SecretKey::from_seed("check")});
      if (bots_.empty()) {
        script.first_leg = play_script(game_, script, {}, judges_.launcher(), [](int /*turns*/) { return false; });
        continue;
      }
      const Match first = samples_.emplace_back(play(rules, bots_.front()));
      script.key = first.key;
      script.first_leg = first.deals;
      for (const std::vector<games::Move>& moves : game_.log_format(rules)->moves(first.deals))
        std::ranges::transform(moves, std::back_inserter(script.replies.emplace_back()), &games::Move::line);
      for (std::size_t i = 1; i < std::max<std::size_t>(effort_.samples, bots_.size()); ++i)
        samples_.push_back(play(rules, bots_[i % bots_.size()]));
    }
    if (bots_.empty()) return report_({"matches", Status::warning, {{"game_check.no_bots"}}});
    report_({"matches", Status::passed, {{"game_check.matches", {{"count", std::ssize(samples_)}}}}});
  }

  static Message words_for(const Deviation& deviation) {
    const Message::Argument seat{"seat", static_cast<std::int64_t>(deviation.entrant)};
    if (!deviation.text)
      return {deviation.is_for_all ? "game_check.killed_by_faults" : "game_check.killed_by_fault", {seat}};
    if (deviation.is_for_all) return {"game_check.never_ends"};
    return {deviation.text->empty() ? "game_check.killed_by_empty" : "game_check.killed_by_reply",
            {seat, {"reply", excerpt(*deviation.text, 40)}, {"bytes", std::ssize(*deviation.text)}}};
  }

  // Plays on after the deviation for some turns, and at least until `end`.
  std::optional<GameFinding> failure_after(const Script& script, const Deviation& deviation, Steady::time_point end) {
    try {
      play_script(game_, script, deviation, judges_.launcher(),
                  [&](int turns) { return turns < kTurnsAfterDeviation || Steady::now() < end; });
      return std::nullopt;
    } catch (const JudgeError& error) {
      return GameFinding{"wrong_replies", Status::failed, {words_for(deviation)}, error.failure()};
    }
  }

  GameFinding try_wrong_replies() {
    std::int64_t tried = 0;
    for (const Script& script : scripts_) {
      const auto time = effort_.for_a_test / std::ssize(scripts_);
      const Steady::time_point end = Steady::now() + time;
      const std::size_t entrants = game_.table(script.rules).entrants;
      const bool with_faults = entrants > 2 || manifest().is_told_of_faults;
      for (const Deviation& deviation : wrong_replies_for(script, entrants, with_faults)) {
        if (auto failed = failure_after(script, deviation, Steady::now())) return std::move(*failed);
        if (++tried; Steady::now() > end) break;
      }
      if (!is_full_) continue;
      // Endless nonsense has time of its own, so that a slow host does not skip it.
      if (auto failed = failure_after(script, {0, 0, "nonsense", true}, Steady::now() + time))
        return std::move(*failed);
      ++tried;
    }
    return {"wrong_replies", Status::passed, {{"game_check.wrong_replies", {{"count", tried}}}}};
  }

  // Returns how a run of the judge differed from an earlier one on the same input, if it did.
  std::optional<Message> repeat(std::size_t number) {
    if (!samples_.empty()) {
      const auto difference = games::verify(game_, samples_[number % samples_.size()], judges_.launcher());
      return difference ? std::optional(difference->what) : std::nullopt;
    }
    const auto transcript_of = [&](int most_turns) {
      return play_script(game_, scripts_.back(), {}, judges_.launcher(), [&](int turns) { return turns < most_turns; });
    };
    std::string transcript;
    try {
      transcript = transcript_of(kTurnsAfterDeviation);
    } catch (const JudgeError&) {
      // The test of wrong replies reports that failure, and the judge's first line can still be compared.
      transcript = transcript_of(0);
    }
    if (first_transcript_.empty()) first_transcript_ = transcript;
    return transcript == first_transcript_ ? std::nullopt : std::optional(Message{"game_check.other_lines"});
  }

  GameFinding repeat_inputs(Steady::time_point sampled) {
    if (samples_.empty()) sampled = Steady::now();
    const Steady::time_point end = Steady::now() + effort_.for_a_test;
    for (int runs = 1;; ++runs) {
      const bool is_last = runs == effort_.repeats || (runs > 1 && Steady::now() > end);
      if (is_last && (is_full_ || is_of_repeatability_)) std::this_thread::sleep_until(sampled + kNextSecond);
      if (auto difference = repeat(runs - 1))
        return {"same_seed",
                Status::failed,
                {{"game_check.two_results"}, {"game_check.difference", {{"what", *difference}}}}};
      if (is_last) return {"same_seed", Status::passed, {{"game_check.same_seed", {{"count", runs}}}}};
    }
  }

  GameFinding measure_seats() {
    const Settings rules = Settings::of(game_.settings, settings_);
    const Steady::time_point end = Steady::now() + kTimeForSeats;
    std::vector<MatchResult> results;
    try {
      while (results.size() < kMostSeatMatches && (results.size() < kFewestSeatMatches || Steady::now() < end))
        results.push_back(play(rules, bots_.front()).result);
    } catch (const JudgeError& error) {
      return {"matches", Status::failed, {{"game_check.match_failed"}}, error.failure()};
    }
    return seat_advantage_in(results, bots_.front().name);
  }

  const referee::ProgramCache& programs_;
  sandbox::Protection protection_;
  const games::Game& game_;
  const Settings& settings_;
  bool is_of_repeatability_;
  bool is_full_;
  Effort effort_;
  const std::function<void(const GameFinding&)>& report_;
  referee::Referee referee_{programs_, protection_};
  referee::JudgeRunner judges_{programs_, protection_};
  std::vector<Bot> bots_;
  std::vector<Match> samples_;
  std::vector<Script> scripts_;  // one for each size of table
  std::string first_transcript_;
  int seeds_used_ = 0;
};

}  // namespace

void check_game(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game,
                const Settings& settings, CheckDepth depth, const std::function<void(const GameFinding&)>& report) {
  GameChecker(programs, protection, game, settings, depth, report).run();
}

}  // namespace liga::admission
