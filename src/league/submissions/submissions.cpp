#include "liga/league/submissions/submissions.hpp"

#include "liga/core/decoding.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/league_time.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

using store::Transaction;

}  // namespace

SubmissionId submit(Database& database, EntrantId entrant, const admission::Upload& upload, const store::Blob& blob,
                    SubmitOptions sending) {
  Transaction transaction(database);
  const Time now = time_now();
  const League league = league_with(database, store::entrant(database, entrant).league);
  expect_not_archived(league);
  Submission submission{.entrant = entrant,
                        .filename = printable(to_utf8(upload.filename)),
                        .try_only = sending.try_only || is_past_deadline(league, now),
                        .wants_practice = sending.wants_practice,
                        .submitted_at = now};
  if (!upload.too_large) {
    store::put_blob(database, blob);
    submission.upload = blob.digest;
  }
  const SubmissionId id = store::add_submission(database, submission);
  transaction.commit();
  return id;
}

SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    SubmitOptions sending) {
  Entrant fresh{.league = league, .name = entrant_name(name)};
  const store::Blob blob(upload.content.source(), cache_folder());
  Transaction transaction(database);
  if (const auto account = store::find_account(database, fresh.name)) {
    fresh.name = account->name;
    fresh.account = account->id;
  }
  const auto known = store::find_entrant(database, league, fresh.name);
  const SubmissionId id =
      submit(database, known ? known->id : store::add_entrant(database, fresh), upload, blob, sending);
  transaction.commit();
  return id;
}

void enter_house_bot(Database& database, const League& league, std::string_view name) {
  const games::HouseBot& bot = database.games().named(league.game).house_bot(name);
  Transaction transaction(database);
  if (store::find_account(database, bot.name) || store::find_entrant(database, league.id, bot.name))
    throw Refusal(Message{"name.taken", {{"name", bot.name}}});
  submit(database, league.id, bot.name, admission::Upload::of(bot), {});
  transaction.commit();
}

Verdict verdict_of(const Submission& submission) {
  return {submission.status == Submission::Status::admitted ? Verdict::Status::admitted : Verdict::Status::refused,
          submission.explanation, submission.warnings};
}

admission::Upload upload_of(Database& database, const Submission& submission) {
  if (!submission.upload) throw Refusal(Message{"submission.not_kept", {{"id", number_of(submission.id)}}});
  return {submission.filename, store::get_blob(database, *submission.upload)};
}

ByteSource uploaded_file(Database& database, const Submission& submission) {
  if (!submission.upload) throw Refusal(Message{"submission.not_kept", {{"id", number_of(submission.id)}}});
  return store::blob_source(database, *submission.upload);
}

Submission admitted_submission(Database& database, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  if (!submission) throw UsageError(Message{"submission.missing", {{"id", number_of(id)}}});
  if (submission->status != Submission::Status::admitted || !submission->program) {
    throw Refusal(Message{"submission.not_admitted", {{"id", number_of(id)}}});
  }
  return std::move(*submission);
}

Submission submission_with(Database& database, SubmissionId id) { return store::submission(database, id); }

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
  return store::find_submission(database, id);
}

std::vector<Submission> submissions_of(Database& database, EntrantId entrant) {
  return store::submissions_of(database, entrant);
}

std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most) {
  return store::newest_submissions(database, league, only, before, most);
}

}  // namespace liga::league
