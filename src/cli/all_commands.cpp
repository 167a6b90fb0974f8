#include "all_commands.hpp"

#include "commands/commands.hpp"
#include "reference.hpp"

namespace liga::cli {
namespace {

template <void (*kPrint)(const CommandList&)>
ExitStatus print_reference(const Arguments& /*arguments*/) {
  kPrint(all_commands());
  return ExitStatus::done;
}

CommandList define_commands() {
  CommandList commands;
  for (const auto add : {add_demo_command,      add_match_command,       add_tournament_command, add_tune_command,
                         add_bot_commands,      add_coach_commands,      add_author_commands,    add_game_commands,
                         add_league_commands,   add_submission_commands, add_entrant_commands,   add_round_commands,
                         add_schedule_commands, add_result_commands,     add_log_command,        add_verify_command,
                         add_daemon_commands,   add_queue_commands,      add_worker_commands,    add_account_commands,
                         add_class_commands,    add_team_commands,       add_staff_commands,     add_milestone_commands,
                         add_similar_command,   add_export_commands,     add_storage_commands,   add_doctor_command})
    add(commands);
  const CommandDefiner define{commands};
  define("manual", print_reference<print_manual_page>, "cli.help.manual", "| man -l -");
  define("completion", print_reference<print_bash_completion>, "cli.help.completion", ">> ~/.bash_completion");
  return commands;
}

}  // namespace

const CommandList& all_commands() {
  static const CommandList commands = define_commands();
  return commands;
}

}  // namespace liga::cli
