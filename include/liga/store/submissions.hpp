#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/message.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

struct Submission {
  // A submission is set aside when the host, and not the program, kept its check from ending.
  enum class Status { queued, checking, admitted, refused, set_aside };

  SubmissionId id{};
  EntrantId entrant{};
  std::string filename;
  std::optional<Digest> upload;  // gone once its account is deleted
  bool try_only = false;
  bool wants_practice = false;
  Status status = Status::queued;
  std::optional<Digest> program;
  std::optional<Digest> likeness;
  std::vector<Message> explanation;  // the verdict's reasons, or the host's failure that holds the check up
  std::vector<Message> warnings;
  std::vector<Message> notes;  // for the organiser alone
  Time submitted_at;

  [[nodiscard]] bool decided() const { return status != Status::queued && status != Status::checking; }
};

std::string_view name_of(Submission::Status status);

SubmissionId add_submission(Database& database, const Submission& submission);
// Its status, program, likeness and messages.
void update_submission(Database& database, const Submission& submission);
std::optional<Submission> find_submission(Database& database, SubmissionId id);
Submission submission(Database& database, SubmissionId id);
// All of these go oldest first.
std::vector<Submission> submissions_of(Database& database, EntrantId entrant);
std::vector<Submission> undecided_submissions(Database& database);
// Those that are set aside, and whose entrants have sent nothing since.
std::vector<Submission> submissions_set_aside(Database& database);
// A page of a league's, without the house's.
std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most);

struct Sent {
  std::int64_t submissions = 0;
  std::int64_t admitted = 0;
  SubmissionId newest{};
};
std::map<EntrantId, Sent> sent_by_entrant(Database& database, LeagueId league);

// The names of a league's other entrants that have sent a source of this likeness.
std::vector<std::string> entrants_with_likeness(Database& database, const Digest& likeness, EntrantId besides);

// Removes an entrant's uploads, programs, diagnostics and standard error. Its results stay.
void erase_sources(Database& database, EntrantId entrant);

}  // namespace liga::store
