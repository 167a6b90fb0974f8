#include "liga/admission/admitter.hpp"

#include <algorithm>

#include "judged_trial.hpp"
#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/definition.hpp"
#include "refuse_after_trial.hpp"

namespace liga::admission {
namespace {

using std::chrono::microseconds;

void append(std::vector<Message>& messages, const std::vector<Message>& more) {
  messages.insert(messages.end(), more.begin(), more.end());
}

// Holds the most time and memory that a program used in any trial.
struct PeakUse {
  bool is_restarted = false;
  microseconds startup{};
  microseconds slowest{};
  microseconds charged{};
  std::chrono::milliseconds allowed{};
  std::int64_t memory_kib = 0;

  void add(const ResourceUse& resource_use, games::TimeControl control) {
    startup = std::max(startup, resource_use.startup);
    slowest = std::max(slowest, resource_use.slowest);
    charged =
        std::max(charged, control.per == games::TimeControl::Per::match ? resource_use.charged : resource_use.slowest);
    allowed = std::max(control.time, is_restarted ? control.first : control.time);
    memory_kib = std::max(memory_kib, resource_use.memory_kib);
  }

  [[nodiscard]] std::vector<Message> describe(const std::string& language, const Limits& limits) const {
    const std::int64_t memory = (memory_kib + 1023) / 1024;
    const auto spare = std::chrono::floor<std::chrono::milliseconds>(allowed - charged);
    return {{"admitted", {{"language", language}}},
            {"admitted.time",
             {{"startup", in_ms(startup)},
              {"slowest", in_ms(slowest)},
              {"used", in_ms(charged)},
              {"limit", allowed.count()},
              {"spare", std::max<std::int64_t>(spare.count(), 0)}}},
            {"admitted.memory",
             {{"used", memory},
              {"limit", limits.memory_mib},
              {"spare", std::max<std::int64_t>(limits.memory_mib - memory, 0)}}}};
  }
};

// A solo game is tried with no rival, and any other at its league's table.
Fixture trial_fixture(const games::Game& game, const Settings& settings, const Limits& limits) {
  return {
      .game = game.id(),
      .rules = game.judged->manifest.is_solo() ? game.settings_for(settings, 1) : Settings::of(game.settings, settings),
      .key = SecretKey::from_seed("trial"),
      .limits = limits};
}

// Returns the game's first house bot, unless there is none that can be built.
std::optional<Bot> trial_opponent(Builder& builder, const games::Game& game, const Settings& settings) {
  if (game.house_bots.empty()) return std::nullopt;
  const std::optional<Digest> program = builder.build(Upload::of(game.house_bots.front()), settings).program;
  return program ? std::optional(Bot{game.house_bots.front().full_name(), *program}) : std::nullopt;
}

}  // namespace

const std::vector<Setting>& setting_definitions() {
  static const std::vector<Setting> all = {
      {.name = "content",
       .meaning = "what to do with code that opens files or sockets, starts programs or uses assembly",
       .initial = "warn",
       .words = {"warn", "refuse"}}};
  return all;
}

Admitter::Admitter(const referee::ProgramCache& programs, sandbox::Protection protection)
    : programs_(programs), referee_(programs, protection), protection_(protection) {}

Admission Admitter::admit(const Upload& upload, const games::Game& game, const Settings& settings) {
  Builder builder(programs_, protection_, game);
  const BuildResult built = builder.build(upload, settings);
  Admission admission = try_out(builder, upload, built, game, settings);
  std::vector<Message>& explanation = admission.verdict.explanation;
  if (!admission.program) append(explanation, libraries_if_missing(built.language, explanation, protection_));
  append(explanation, built.contents);
  return admission;
}

Admission Admitter::try_out(Builder& builder, const Upload& upload, const BuildResult& built, const games::Game& game,
                            const Settings& settings) {
  Admission admission{
      {built.is_the_hosts_doing ? Verdict::Status::set_aside : Verdict::Status::refused, built.refusal, built.warnings},
      std::nullopt,
      built.likeness};
  Verdict& verdict = admission.verdict;
  if (protection_ == sandbox::Protection::off || !upload.command.empty())
    verdict.warnings.push_back({"trial.unsandboxed"});
  if (!built.program) return admission;
  const Digest program = *built.program;

  append(verdict.warnings, built.content_findings);
  if (!built.content_findings.empty() && Settings::of(setting_definitions(), settings).word("content") == "refuse") {
    verdict.explanation = {{"content.refused"}};
    append(verdict.explanation, built.content_findings);
    return admission;
  }

  const Limits limits = Limits::from(Settings::of(game.limits.definitions(), settings));
  PeakUse peak{game.restarts.has_value()};
  referee::TrialResult last;
  std::vector<Message> remarks;
  const games::CandidatePlayer candidate = [&](games::State& state, games::TimeControl control,
                                               games::TrialPurpose purpose) {
    referee::TrialResult trial = referee_.play_alone(game, state, control, program, limits);
    if (purpose == games::TrialPurpose::probe) return trial.attempt;
    peak.add(trial.resource_use, control);
    last = std::move(trial);
    return last.attempt;
  };
  if (!game.judged) {
    verdict.explanation = game.run_trials(Settings::of(game.settings, settings), candidate);
  } else {
    const Fixture fixture = trial_fixture(game, settings, limits);
    games::TimeControl control = game.table(fixture.rules).time_control;
    const referee::Launch launch = programs_.launch(program, limits);
    if (game.restarts) control = game.restarts->clock_for(control, launch.language);
    const auto note_match = [&](const Match& match, std::size_t place) {
      peak.add(match.result.bots[place].resource_use, control);
      if (game.judged->manifest.is_foreign) remarks = {how_it_ended(game, match)};
    };
    if (auto failed = run_judged_trial(referee_, game, fixture, program, launch.mode,
                                       trial_opponent(builder, game, settings), note_match)) {
      verdict.explanation = std::move(failed->reasons);
      last = std::move(failed->result);
    }
  }
  if (verdict.explanation.empty()) {
    verdict.status = Verdict::Status::admitted;
    verdict.explanation = peak.describe(built.language, limits);
    append(verdict.explanation, remarks);
    admission.program = program;
  } else if (auto reason = missing_library(last)) {
    verdict.explanation = {std::move(*reason)};
  } else if (auto cause = stopping_calls(last, built.source_names)) {
    verdict.status = Verdict::Status::set_aside;
    verdict.explanation.insert(verdict.explanation.begin(), std::move(*cause));
    if (!trim(last.standard_error).empty()) verdict.explanation.push_back(standard_error_tail(last.standard_error));
  } else {
    if (!trim(last.standard_error).empty()) verdict.explanation.push_back(standard_error_tail(last.standard_error));
    const bool crashed = last.attempt.fault && last.attempt.fault->kind == FaultKind::crash;
    if (crashed) append(verdict.explanation, builder.explain_crash(upload, last.input, limits, last.seed));
  }
  return admission;
}

}  // namespace liga::admission
