#pragma once

#include "liga/league/leagues/leagues.hpp"
#include "liga/model/submission.hpp"
#include "liga/model/totals.hpp"
#include "liga/store/blobs.hpp"

// Stores submissions for entrants that exist. Call these inside a transaction.
namespace liga::league {

// Queues a submission for admission. `file` is the upload, which the caller compressed before the transaction began. It
// is null for an upload that is too large to keep.
SubmissionId queue_submission(Database& database, Submission submission, const store::Blob* file);

// Returns a house bot's entrant and submission. It submits the bot when it is first wanted, and whenever it has
// changed.
SeatedEntrant house_seating(Database& database, const League& league, std::string_view name);

// Adds the game's house bots in turn until `wanted` seats are taken. It adds nobody if the game has none.
void fill_with_house_bots(Database& database, const League& league, std::vector<SeatedEntrant>& seats,
                          std::int64_t wanted);

}  // namespace liga::league
