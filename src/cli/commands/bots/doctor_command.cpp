#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "commands/commands.hpp"
#include "liga/admission/admitter.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "liga/sandbox/host_check.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

using sandbox::HostFinding;

std::optional<admission::Upload> starter_in(const referee::Language& language, const games::Game& game) {
  for (const Resource& file : games::starters(game)) {
    const fs::path path = file.path;
    if (std::ranges::count(language.extensions, path.extension().native()) != 0) {
      return admission::Upload{path.filename(), std::string(file.content)};
    }
  }
  return std::nullopt;
}

// Tries to admit the starter bot in `language`. A missing language does not stop play, only its own submissions.
HostFinding examine_language(const referee::Language& language, const referee::ProgramCache& programs,
                             sandbox::Protection protection) {
  HostFinding finding{language.title, HostFinding::State::optional_missing};
  if (!language.missing_tool().empty()) return {finding.name, finding.state, language.remedy()};
  const games::Game& game = known_games().default_game();
  const auto starter = starter_in(language, game);
  if (!starter)
    return {finding.name, HostFinding::State::present,
            language.tools.empty() ? "needs no tools" : "its tools are installed"};
  try {
    const Verdict verdict = admission::Admitter(programs, protection).admit(*starter, game, {}).verdict;
    if (verdict.admitted()) return {finding.name, HostFinding::State::present, starter->filename + " builds and plays"};
    finding.detail = fmt::format("{} is refused; check `apt install {}`. {}", starter->filename, language.package,
                                 replace_all(text_of(verdict.explanation), "\n", " "));
  } catch (const LastingHostError&) {
    finding.detail = "its tools are installed, but cannot be tried until the sandbox works";
  } catch (const HostError& error) {
    finding.detail = error.what();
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
      findings.push_back(examine_language(language, programs, chosen_protection(arguments)));
    }
  }
  const bool ok = std::ranges::count(findings, HostFinding::State::missing, &HostFinding::state) == 0;
  Json checks = Json::array();
  TextTable table({"Check", "State", "Detail"});
  for (const auto& [name, state, detail] : findings) {
    const bool present = state == HostFinding::State::present;
    checks.push_back({{"name", name},
                      {"status", present ? "present" : "missing"},
                      {"blocks_play", state == HostFinding::State::missing},
                      {"detail", detail}});
    table.add({name, present ? "present" : "missing", detail});
  }
  if (arguments.has("--json")) {
    print_json({{"ok", ok}, {"checks", checks}});
  } else {
    table.print();
    print(ok ? "\nThis machine can run strangers' programs in the sandbox.\n"
             : "\nThe sandbox does not work here yet.\n");
  }
  return ok ? ExitStatus::done : ExitStatus::refused;
}

}  // namespace

void add_doctor_command(CommandList& commands) {
  const CommandDefiner define{commands, {kJsonOption}};
  define("doctor", doctor, "Check the sandbox's protections and each language on this machine");
}

}  // namespace liga::cli
