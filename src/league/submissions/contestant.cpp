#include "liga/league/contestant.hpp"

#include <algorithm>
#include <set>

#include "liga/league/schedules.hpp"
#include "liga/store/fixtures.hpp"
#include "liga/store/room.hpp"
#include "submissions/quotas.hpp"

namespace liga::league {
namespace {

using std::chrono::seconds;
using store::Transaction;

constexpr seconds kShortWait{5};
constexpr std::size_t kLongestFilename = 255;

// Refused uploads, and programs that it has sent before, are no new versions. One that is waiting may yet be.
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
  throw TooMany({"quota.versions", {{"most", quota}}}, wait);
}

}  // namespace

bool may_see(const League& league, const std::optional<Account>& reader) {
  return reader || league.settings.word("visitors") == "welcome";
}

bool may_see_private(const Entrant& entrant, const std::optional<Account>& reader) {
  return reader && (reader->organises() || entrant.account == reader->id);
}

bool may_choose(const League& league, const Account& account) {
  return account.organises() || !is_past_deadline(league, time_now());
}

void expect_in_play(const Entrant& entrant) {
  if (entrant.status != Entrant::Status::active)
    throw Forbidden(Message{"entrant.out", {{"status", std::string(name_of(entrant.status))}}});
}

std::optional<Entrant> entrant_of(Database& database, const Account& account, LeagueId league) {
  for (Entrant& entrant : store::entrants_of(database, account.id)) {
    if (entrant.league == league) return std::move(entrant);
  }
  return std::nullopt;
}

void expect_room_for_upload(Database& database, const Account& account, const League& league,
                            std::int64_t on_their_way) {
  std::int64_t waiting = on_their_way;
  for (const Entrant& entrant : store::entrants_of(database, account.id)) {
    const std::vector<Submission> sent = store::submissions_of(database, entrant.id);
    waiting += std::ranges::count(sent, false, &Submission::decided);
    if (entrant.league != league.id) continue;
    expect_in_play(entrant);
    if (store::bytes_uploaded_since(database, entrant.id, time_now() - kDay) >= kMostBytesADay) {
      throw TooMany({"quota.bytes", {{"most", std::int64_t{kMostBytesADay / kMiB}}}}, std::chrono::hours(1));
    }
    if (!account.organises()) expect_version_left(sent, league.settings.number("daily_versions"), time_now());
  }
  if (waiting >= kMostUploadsWaiting) throw TooMany({"quota.uploads_waiting", {{"count", waiting}}}, kShortWait);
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
  if (!entrant && store::find_entrant(database, league.id, account.name)) {
    throw Forbidden(Message{"name.entered"});
  }
  const EntrantId id =
      entrant ? entrant->id
              : store::add_entrant(database, {.league = league.id, .name = account.name, .account = account.id});
  const SubmissionId submission =
      submit(database, id, {.filename = file.name}, blob, {.try_only = file.try_only, .wants_practice = true});
  transaction.commit();
  return submission;
}

std::optional<Submission> submission_for(Database& database, const Account& account, SubmissionId id) {
  auto submission = store::find_submission(database, id);
  const bool allowed = submission && may_see_private(store::entrant(database, submission->entrant), account);
  return allowed ? submission : std::nullopt;
}

void choose_submission(Database& database, const Account& account, const Submission& submission) {
  const Entrant entrant = store::entrant(database, submission.entrant);
  if (!account.organises()) expect_in_play(entrant);
  if (!may_choose(league_with(database, entrant.league), account)) throw Forbidden(Message{"deadline.passed"});
  make_current(database, submission.id);
}

FixtureId ask_for_practice(Database& database, const Account& account, const League& league,
                           std::optional<SubmissionId> own, std::string_view opponent) {
  Transaction transaction(database);
  const auto entrant = entrant_of(database, account, league.id);
  if (!entrant || (!own && !entrant->current)) throw Refusal(Message{"submission.none"});
  expect_in_play(*entrant);
  const auto submission = store::find_submission(database, own ? *own : *entrant->current);
  if (!submission || submission->entrant != entrant->id) throw Forbidden(Message{"submission.not_yours"});

  const SeriesId practice = present_series(database, league.id, Series::Kind::practice).id;
  if (store::count_waiting(database, entrant->id, practice) >= kMostPracticeWaiting) {
    throw TooMany({"quota.practice_waiting", {{"count", kMostPracticeWaiting}}}, kShortWait);
  }
  // Those that each upload gets by itself do not count.
  const Time since = time_now() - kDay;
  const auto free_uploads =
      std::ranges::count_if(store::submissions_of(database, entrant->id), [&](const Submission& sent) {
        return sent.wants_practice && sent.program &&
               sent.submitted_at >= std::max(since, store::series(database, practice).started_at);
      });
  const std::int64_t quota = league.settings.number("daily_practice");
  if (store::count_queued_since(database, entrant->id, practice, since) -
          free_uploads * std::ssize(games::named(league.game).first_opponents) >=
      quota) {
    throw TooMany({"quota.practice", {{"most", quota}}}, std::chrono::hours(1));
  }
  const FixtureId fixture = queue_practice(database, submission->id, opponent);
  transaction.commit();
  return fixture;
}

}  // namespace liga::league
