#include "liga/league/submissions/uploads.hpp"

#include <algorithm>
#include <set>

#include "liga/league/leagues/database.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

using std::chrono::seconds;

constexpr std::size_t kLongestFilename = 255;

// A refused upload or a program that was sent before is no new version. An upload that awaits its verdict counts as
// one.
void expect_version_left(const std::vector<Submission>& sent, std::int64_t quota, Time now) {
  std::set<std::string> programs;
  std::vector<Time> versions;
  std::int64_t waiting = 0;
  for (const Submission& submission : sent) {
    waiting += submission.decided() ? 0 : 1;
    const bool is_new = submission.program && programs.insert(submission.program->hex()).second;
    if (is_new && submission.submitted_at > now - kDay) versions.push_back(submission.submitted_at);
  }
  if (std::ssize(versions) + waiting < quota) return;
  const seconds wait = std::ssize(versions) < quota
                           ? kShortWait
                           : std::chrono::ceil<seconds>(versions[versions.size() - quota] + kDay - now);
  throw QuotaExceeded({"quota.versions", {{"most", quota}}}, wait);
}

}  // namespace

void expect_room_for_upload(Database& database, const Account& account, const League& league,
                            std::int64_t still_arriving) {
  expect_right(account, Right::take_part, league);
  std::int64_t waiting = still_arriving;
  for (const League& each : store::leagues(database)) {
    const std::optional<Entrant> playing = entrant_of(database, account, each.id);
    if (!playing) continue;
    const Entrant& entrant = *playing;
    const std::vector<Submission> sent = store::submissions_of(database, entrant.id);
    waiting += std::ranges::count(sent, false, &Submission::decided);
    if (entrant.league != league.id) continue;
    expect_in_play(entrant);
    if (store::bytes_uploaded_since(database, entrant.id, time_now() - kDay) >= kMostBytesADay) {
      throw QuotaExceeded({"quota.bytes", {{"most", std::int64_t{kMostBytesADay / kMiB}}}}, std::chrono::hours(1));
    }
    if (!account.organises()) expect_version_left(sent, league.settings.number("daily_versions"), time_now());
  }
  // The sender is held to the quota as well as the entrant, or a change of team would renew it.
  if (!account.organises())
    expect_version_left(store::submissions_sent_by(database, account.id, league.id),
                        league.settings.number("daily_versions"), time_now());
  if (waiting >= kMostUploadsWaiting) throw QuotaExceeded({"quota.uploads_waiting", {{"count", waiting}}}, kShortWait);
}

SubmissionId upload(Database& database, const Account& account, const League& league, const IncomingFile& file,
                    const fs::path& scratch) {
  if (file.name.size() > kLongestFilename) throw UsageError(Message{"submission.long_name"});
  if (file.content.size > admission::kLargestUpload)
    throw UsageError(Message{"upload.too_large", {{"most", std::int64_t{admission::kLargestUpload / kMiB}}}});
  const store::Blob blob(file.content, scratch);
  Transaction transaction(database);
  expect_room_for_upload(database, account, league, 0);
  const auto entrant = entrant_of(database, account, league.id);
  if (!entrant && store::find_entrant(database, league.id, account.name)) throw Forbidden(Message{"name.entered"});
  const EntrantId id =
      entrant ? entrant->id
              : store::add_entrant(database, {.league = league.id, .name = account.name, .account = account.id});
  const SubmissionId submission = queue_submission(
      database,
      {.entrant = id, .filename = file.name, .try_only = file.try_only, .wants_practice = true, .sender = account.id},
      &blob);
  transaction.commit();
  return submission;
}

std::optional<Submission> submission_for(Database& database, const Account& account, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  const bool allowed = submission && may_see_private(store::entrant(database, submission->entrant), account);
  return allowed ? submission : std::nullopt;
}

}  // namespace liga::league
