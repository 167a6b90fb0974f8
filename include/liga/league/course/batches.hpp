#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "liga/league/accounts/people.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/model/json.hpp"

// Submits many programs that the organiser has collected, each in a file or a folder that is named after its sender.
namespace liga::league {

struct CollectedFile {
  std::string name;
  bool is_folder = false;
  std::function<admission::Upload()> read;  // what it throws is reported for this file alone
};

// Groups the files of an archive by the top level of their paths.
std::vector<CollectedFile> collected_in(const std::vector<File>& files);

// What became of one collected file.
struct BatchRow {
  std::string file;
  std::string name{};  // of the entrant
  std::optional<Submission> submission{};
  bool was_sent_before = false;      // `submission` is that earlier one
  std::optional<Message> problem{};  // why it was not submitted
};

// A sender is named as for name_to_submit_under(), perhaps with "_", "-" or "." in place of spaces. Where several files
// are for one entrant, none is submitted. A file that was admitted before is not submitted again, so that it does not
// replace a newer program.
std::vector<BatchRow> submit_each(Database& database, LeagueId league, const std::vector<CollectedFile>& files,
                                  NewEntrant intent, SubmitOptions options);

// These two write the sheet of verdicts.
Json json_of(const std::vector<BatchRow>& rows, Locale locale = Locale::en);
std::string csv_of(const std::vector<BatchRow>& rows, Locale locale);

}  // namespace liga::league
