#include "liga/league/submissions/submissions.hpp"

#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/leagues/permissions.hpp"
#include "liga/store/accounts.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {

SubmissionId submit(Database& database, LeagueId league, std::string_view name, const admission::Upload& upload,
                    SubmitOptions options) {
  Entrant fresh{.league = league, .name = validated_entrant_name(name)};
  const store::Blob blob(upload.content.source(), cache_folder());
  Transaction transaction(database);
  std::optional<Entrant> known = store::find_entrant(database, league, fresh.name);
  if (const auto account = store::find_account(database, fresh.name)) {
    expect_right(*account, Right::take_part, league_by_id(database, league));
    fresh.name = account->name;
    fresh.account = account->id;
    if (auto playing = entrant_of(database, *account, league)) known = std::move(playing);
  }
  const Submission submission{.entrant = known ? known->id : store::add_entrant(database, fresh),
                              .filename = upload.filename,
                              .try_only = options.try_only,
                              .wants_practice = options.wants_practice,
                              .sender = fresh.account};
  const SubmissionId id = queue_submission(database, submission, upload.too_large ? nullptr : &blob);
  note_in_history(
      database,
      {.league = league, .what = {"history.submitted", {{"id", number_of(id)}}}, .entrant = submission.entrant});
  transaction.commit();
  return id;
}

void enter_house_bot(Database& database, const League& league, std::string_view name) {
  const games::HouseBot& bot = game_of(database, league).house_bot(name);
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
  return {submission.filename, Content::copy_of(uploaded_file(database, submission))};
}

ByteSource uploaded_file(Database& database, const Submission& submission) {
  if (!submission.upload) throw Refusal(Message{"submission.not_kept", {{"id", number_of(submission.id)}}});
  return store::blob_source(database, *submission.upload);
}

Submission submission_by_id(Database& database, SubmissionId id) { return store::submission(database, id); }

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
  return store::find_submission(database, id);
}

Submission admitted_submission(Database& database, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  if (!submission) throw UsageError(Message{"submission.missing", {{"id", number_of(id)}}});
  if (submission->status != Submission::Status::admitted || !submission->program)
    throw Refusal(Message{"submission.not_admitted", {{"id", number_of(id)}}});
  return std::move(*submission);
}

std::vector<Submission> submissions_of(Database& database, EntrantId entrant) {
  return store::submissions_of(database, entrant);
}

std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most) {
  return store::newest_submissions(database, league, only, before, most);
}

}  // namespace liga::league
