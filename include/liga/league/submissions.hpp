#pragma once

#include <string_view>

#include "liga/admission/admitter.hpp"
#include "liga/league/leagues.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

using store::Submission;

struct Sending {
  bool try_only = false;        // it does not become current until its owner says so
  bool wants_practice = false;  // once admitted, it plays two house bots
};

// Stores an upload durably and queues it for admission. After the league's deadline it is to try only.
// `blob` is its content, made ready beforehand. The second form creates the entrant if it is new, for the account of
// that name if there is one.
SubmissionId submit(Database& database, EntrantId entrant, const admission::Upload& upload, const store::Blob& blob,
                    Sending sending);
SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    Sending sending);

// Puts a house bot in the tables under its own name. Throws Refusal if someone else has that.
void enter_house_bot(Database& database, const League& league, std::string_view name);

Verdict verdict_of(const Submission& submission);
// Throws Refusal if it has been deleted.
admission::Upload upload_of(Database& database, const Submission& submission);

// Makes an admitted submission its entrant's current one.
void make_current(Database& database, SubmissionId id);

// Queues a fixture that counts nowhere. `opponent` is an entrant's name or house:NAME.
FixtureId queue_practice(Database& database, SubmissionId own, std::string_view opponent);

}  // namespace liga::league
