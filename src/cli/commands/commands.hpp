#pragma once

#include "arguments/command.hpp"

// Each function adds the commands of the source file of the same name.
namespace liga::cli {

// The commands in bots/ play and examine programs, and need no league.
void add_bot_commands(CommandList& commands);
void add_coach_commands(CommandList& commands);
void add_doctor_command(CommandList& commands);
void add_log_command(CommandList& commands);
void add_match_command(CommandList& commands);
void add_tournament_command(CommandList& commands);
void add_tune_command(CommandList& commands);
void add_verify_command(CommandList& commands);

// The commands in course/ are for teaching with a league: its teams and staff, marks, copied work and published pages.
void add_export_commands(CommandList& commands);
void add_milestone_commands(CommandList& commands);
void add_similar_command(CommandList& commands);
void add_staff_commands(CommandList& commands);
void add_team_commands(CommandList& commands);

// The commands in games/ make, try and keep games with a judge.
void add_author_commands(CommandList& commands);
void add_game_commands(CommandList& commands);

// The commands in leagues/ show and change leagues.
void add_entrant_commands(CommandList& commands);
void add_league_commands(CommandList& commands);
void add_result_commands(CommandList& commands);
void add_round_commands(CommandList& commands);
void add_schedule_commands(CommandList& commands);
void add_submission_commands(CommandList& commands);

// The commands in site/ look after a whole data directory, with its daemon and its accounts.
void add_account_commands(CommandList& commands);
void add_class_commands(CommandList& commands);
void add_daemon_commands(CommandList& commands);
void add_demo_command(CommandList& commands);
void add_queue_commands(CommandList& commands);
void add_storage_commands(CommandList& commands);
void add_worker_commands(CommandList& commands);

}  // namespace liga::cli
