#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/admission/admitter.hpp"
#include "liga/admission/toolchains.hpp"
#include "liga/core/text.hpp"
#include "liga/sandbox/host_check.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using sandbox::HostFinding;

std::optional<admission::Upload> starter_in(const referee::Language& language, const games::Game& game) {
  for (const games::Starter& file : games::starters(game, Locale::en)) {
    const fs::path path = file.path;
    if (std::ranges::count(language.extensions, path.extension().native()) != 0) {
      return admission::Upload{path.filename(), file.content};
    }
  }
  return std::nullopt;
}

// Tries to admit the starter bot in `language`. A missing language does not stop play, only its own submissions.
HostFinding examine_language(const referee::Language& language, const referee::ProgramCache& programs,
                             sandbox::Protection protection, Locale locale) {
  HostFinding finding{{"cli.doctor.language", {{"title", language.title}}}, HostFinding::State::optional_missing};
  if (!language.missing_tool().empty()) return {finding.name, finding.state, language.remedy()};
  const games::Game& game = known_games().default_game();
  const auto starter = starter_in(language, game);
  if (!starter)
    return {finding.name, HostFinding::State::present,
            language.tools.empty() ? Message{"cli.doctor.no_tools"} : Message{"cli.doctor.installed"}};
  try {
    const Verdict verdict = admission::Admitter(programs, protection).admit(*starter, game, {}).verdict;
    if (verdict.admitted())
      return {finding.name, HostFinding::State::present,
              Message{"cli.doctor.plays",
                      {{"file", starter->filename}, {"version", admission::version_of(language, protection)}}}};
    finding.detail = Message{"cli.doctor.refused",
                             {{"file", starter->filename},
                              {"package", language.package},
                              {"reasons", replace_all(text_of(verdict.explanation, locale), "\n", " ")}}};
  } catch (const LastingHostError&) {
    finding.detail = Message{"cli.doctor.untried"};
  } catch (const HostError& error) {
    finding.detail = error.message();
  }
  return finding;
}

ExitStatus doctor(const Arguments& arguments) {
  std::vector<HostFinding> findings = sandbox::examine_host();
  const referee::ProgramCache programs;
  {
    ProgressBar progress("languages");
    std::int64_t done = 0;
    for (const referee::Language& language : referee::languages()) {
      progress.show(done++, std::ssize(referee::languages()));
      findings.push_back(examine_language(language, programs, chosen_protection(arguments),
                                          arguments.has("--json") ? Locale::en : terminal_locale()));
    }
  }
  const bool ok = std::ranges::count(findings, HostFinding::State::missing, &HostFinding::state) == 0;
  Json checks = Json::array();
  TextTable table(headings({"check", "state", "detail"}));
  for (const auto& [name, state, detail] : findings) {
    const bool present = state == HostFinding::State::present;
    checks.push_back({{"name", name.text()},
                      {"status", present ? "present" : "missing"},
                      {"blocks_play", state == HostFinding::State::missing},
                      {"detail", detail.text()}});
    table.add({say(name), say_word("check", present ? "present" : "missing"), say(detail)});
  }
  if (arguments.has("--json")) {
    print_json({{"ok", ok}, {"checks", checks}});
  } else {
    table.print();
    print(ok ? '\n' + say_line("cli.doctor.works") : '\n' + say_line("cli.doctor.broken"));
  }
  return ok ? ExitStatus::done : ExitStatus::refused;
}

}  // namespace

void add_doctor_command(CommandList& commands) {
  const CommandDefiner define{commands, {kDataOption, kJsonOption}};
  define("doctor", doctor, "cli.help.doctor");
}

}  // namespace liga::cli
