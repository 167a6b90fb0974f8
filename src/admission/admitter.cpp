#include "liga/admission/admitter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/message.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::admission {
namespace {

using std::chrono::microseconds;

constexpr std::size_t kShownErrorLines = 12;

void append(std::vector<Message>& messages, const std::vector<Message>& more) {
  messages.insert(messages.end(), more.begin(), more.end());
}

// The most that a candidate took in any trial.
struct Demand {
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
    allowed = control.time;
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

std::string between(std::string_view text, std::string_view before, char after) {
  text.remove_prefix(text.find(before) + before.size());
  return excerpt(text.substr(0, text.find(after)));
}

// Only the system's loader knows for certain what a program lacks.
std::optional<Message> loader_complaint(const referee::TrialResult& failed) {
  const std::string& text = failed.standard_error;
  if (!failed.attempt.fault || failed.attempt.fault->kind != FaultKind::exit || failed.attempt.fault->deal != 1)
    return std::nullopt;
  constexpr std::string_view kMissing = "error while loading shared libraries: ";
  if (contains(text, kMissing)) return Message{"library.missing", {{"library", between(text, kMissing, ':')}}};
  if (contains(text, ": version `") && contains(text, "' not found")) {
    return Message{"library.too_old", {{"version", between(text, ": version `", '\'')}}};
  }
  return std::nullopt;
}

Message last_words(std::string_view standard_error) {
  const std::vector<std::string_view> all = split(trim(standard_error), '\n');
  std::vector<std::string> lines;
  for (std::size_t i = all.size() - std::min(all.size(), kShownErrorLines); i < all.size(); ++i) {
    // That frame is of the command that starts Python.
    if (contains(all[i], "File \"<string>\"")) continue;
    lines.push_back("  " + excerpt(replace_all(all[i], "\t", "  "), 200));
  }
  return {"trial.standard_error", {{"text", join(lines, "\n")}}};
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
  Built built = builder.build(upload);
  Admission admission{{Verdict::Status::refused, built.refusal, built.warnings}, std::nullopt, built.likeness};
  Verdict& verdict = admission.verdict;
  if (protection_ == sandbox::Protection::off) verdict.warnings.push_back({"trial.unsandboxed"});
  if (!built.program) return admission;
  const Digest program = *built.program;

  append(verdict.warnings, built.content);
  if (!built.content.empty() && Settings::of(setting_definitions(), settings).word("content") == "refuse") {
    verdict.explanation = {{"content.refused"}};
    append(verdict.explanation, built.content);
    return admission;
  }

  const Limits limits = Limits::from(Settings::of(game.limits.definitions(), settings));
  Demand demand;
  referee::TrialResult last;
  const games::Candidate candidate = [&](games::State& state, games::TimeControl control, games::TrialPurpose purpose) {
    referee::TrialResult solo = referee_.play_alone(game, state, control, program, limits);
    if (purpose == games::TrialPurpose::probe) return solo.attempt;
    demand.add(solo.resource_use, control);
    last = std::move(solo);
    return last.attempt;
  };
  verdict.explanation = game.run_trials(Settings::of(game.settings, settings), candidate);
  if (verdict.explanation.empty()) {
    verdict.status = Verdict::Status::admitted;
    verdict.explanation = demand.describe(built.language, limits);
    admission.program = program;
  } else if (auto complaint = loader_complaint(last)) {
    verdict.explanation = {std::move(*complaint)};
  } else {
    if (!trim(last.standard_error).empty()) verdict.explanation.push_back(last_words(last.standard_error));
    const bool crashed = last.attempt.fault && last.attempt.fault->kind == FaultKind::crash;
    if (crashed) append(verdict.explanation, builder.explain_crash(upload, last.input, limits));
  }
  return admission;
}

}  // namespace liga::admission
