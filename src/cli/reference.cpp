#include "reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arguments/options.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/games/game.hpp"
#include "liga/league/leagues/settings.hpp"
#include "output/terminal.hpp"
#include "version.hpp"

namespace liga::cli {
namespace {

// Escapes text so that troff shows it as it is, even at the start of a line.
std::string roff(std::string_view text) {
  std::string escaped(text);
  for (const auto& [plain, code] :
       {std::pair("\\", "\\e"), {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", "\n\\&"}})
    escaped = replace_all(escaped, plain, code);
  return "\\&" + escaped;
}

std::string section_on(const Command& command) {
  std::string text = fmt::format(".SS liga {}\n{}.\n", command.name, roff(command.summary.text()));
  for (const Parameter& parameter : command.parameters)
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(parameter.name()), roff(parameter.placeholder()),
                        roff(parameter.description().text()));
  return text + fmt::format(".PP\n.RS 4\n.EX\n{}\n.EE\n.RE\n", roff(command.example));
}

}  // namespace

void print_manual_page(const CommandList& commands) {
  print_raw(fmt::format(R"(.TH LIGA 1 "" "{}"
.SH NAME
liga \- referee leagues of game-playing bots
.SH SYNOPSIS
.B liga
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
Liga builds contestants' programs, plays them against each other in a sandbox, keeps the standings and serves the league's site.
Its games are {}.
A \fIBOT\fR is a source file, an archive, an executable, or \fBhouse:\fINAME\fR.
.SH COMMANDS
)",
                        split(version_text(), '\n').front(), join(names_of(known_games().all()), ", ")));
  for (const Command& command : commands) print_raw(section_on(command));
  print_raw(R"(.SH EXIT STATUS
The status is 0 for success, even if a bot faulted; 1 for a refusal, a mismatch or a failure of the host; and 2 for wrong usage.
.SH ENVIRONMENT
.TP
.B LIGA_DATA
The data directory, where \fB\-\-data\fR is not given.
.TP
.BR LC_ALL ", " LC_MESSAGES ", " LANG
The first of these that is not empty chooses the language: Polish for a locale such as pl_PL.UTF\-8, and otherwise English.
JSON and logs are always in English.
.SH FILES
.TP
.I liga.jsonc
The daemon's configuration, in its data directory.
.TP
.I ~/.cache/liga
The cache of built programs. It may be deleted at any time.
.TP
.I ~/.config/liga
Changes to languages.jsonc and sandbox.jsonc.
.SH SEE ALSO
The full manual is in \fI/usr/share/doc/liga\fR.
)");
}

void print_bash_completion(const CommandList& commands) {
  std::map<std::string, std::vector<std::string>> next;  // the words that may follow the words typed so far
  for (const Command& command : commands) {
    std::string so_far;
    for (const std::string_view word : split(command.name, ' ')) {
      if (auto& choices = next[so_far]; std::ranges::count(choices, word) == 0) choices.emplace_back(word);
      so_far.append(so_far.empty() ? "" : " ").append(word);
    }
    next[so_far] = command.option_names();
  }
  std::string table;
  for (const auto& [so_far, choices] : next)
    table += fmt::format("    [\"liga{}{}\"]='{}'\n", so_far.empty() ? "" : " ", so_far, join(choices, " "));
  std::string house;
  std::string settings;
  for (const games::Game& game : known_games().all()) {
    house += fmt::format("    [{}]='{}'\n", game.name, join(names_of(game.house_bots), " "));
    settings += fmt::format("    [{}]='{}='\n", game.name, join(names_of(league::play_definitions(game)), "= "));
  }
  print_raw(fmt::format(R"sh(# Completes the commands of liga in bash.
_liga() {{
  local -A next=(
{}  )
  local -A house=(
{}  )
  local -A settings=(
{}  )
  local word previous so_far=liga game={} typed=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ -n ${{next["$so_far $word"]:-}} ]]; then so_far+=" $word"; fi
    previous=$word
  done
  if [[ ${{COMP_WORDS[*]}} =~ --game[\ =]+([a-z]+) ]]; then game=${{BASH_REMATCH[1]}}; fi
  local choices=${{next[$so_far]}}
  # Bash treats a colon as a word of its own.
  if [[ $previous$typed == house: || $previous == : && ${{COMP_WORDS[COMP_CWORD-2]}} == house ]]; then
    choices=${{house[$game]}} typed=${{typed#:}}
  elif [[ $previous == --game ]]; then
    choices=${{!house[*]}}
  elif [[ $previous == --sandbox ]]; then
    choices='on off'
  elif [[ $previous == --set ]]; then
    choices=${{settings[$game]}}
    compopt -o nospace 2>/dev/null
  elif [[ $choices == -* && $typed != -* ]]; then
    choices=
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
}}
complete -o default -F _liga liga
)sh",
                        table, house, settings, known_games().default_game().name));
}

}  // namespace liga::cli
