#include "commands/course/batch_command.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "arguments/options.hpp"
#include "liga/daemon/running.hpp"
#include "liga/league/course/batches.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

namespace liga::cli {

ExitStatus submit_each(const Arguments& arguments) {
  if (arguments.has("NAME")) throw UsageError(Message{"cli.batch.with_name"});
  LocalMachine machine = LocalMachine::configured(arguments);
  std::vector<league::CollectedFile> files;
  for (const fs::path& child : children_of(arguments.required("--each"))) {
    std::error_code ignored;
    files.push_back(
        {child.filename(), fs::is_directory(child, ignored), [child] { return admission::Upload::from_disk(child); }});
  }
  LeagueContext context(arguments, DataDirectory::For::writing);
  std::vector<league::BatchRow> rows = league::submit_each(
      context.database(), context.league.id, files,
      arguments.has("--new") ? league::NewEntrant::wanted : league::NewEntrant::only_without_class_list,
      {.try_only = arguments.has("--try-only")});

  daemon::WorkScope scope;
  for (const league::BatchRow& row : rows) {
    if (row.submission) scope.submissions.insert(row.submission->id);
  }
  if (ProgressBar progress("submissions"); !scope.submissions.empty()) {
    daemon::run_until_done(context.data, machine.slots, machine.resources(), scope, [&] {
      const std::int64_t total = std::ssize(scope.submissions);
      progress.show(std::max<std::int64_t>(total - league::backlog(context.database()).submissions, 0), total);
    });
  }
  std::int64_t admitted = 0;
  for (league::BatchRow& row : rows) {
    if (!row.submission) continue;
    row.submission = league::submission_by_id(context.database(), row.submission->id);
    admitted += row.submission->status == Submission::Status::admitted ? 1 : 0;
    if (row.submission->status == Submission::Status::refused)
      league::remove_if_unused(context.database(), row.submission->entrant);
  }
  arguments.has("--json") ? print_json(league::json_of(rows))
                          : print_raw(with_chosen_separator(arguments, league::csv_of(rows, terminal_locale())));
  flush_output();
  print_stderr(say_line("cli.batch.done", {{"admitted", admitted}, {"count", std::ssize(rows)}}));
  return ExitStatus::done;
}

}  // namespace liga::cli
