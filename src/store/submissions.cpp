#include "liga/store/submissions.hpp"

#include <algorithm>

#include "query.hpp"

namespace liga::store {
namespace {

// Notes with this code are stored as one note without a name, so that no name outlives a renaming, merge or deletion.
constexpr std::string_view kSharedSource = "likeness.entrant";

std::vector<Message> without_names(std::vector<Message> notes) {
  if (std::erase_if(notes, [](const Message& note) { return note.code == kSharedSource; }) > 0)
    notes.push_back({std::string(kSharedSource)});
  return notes;
}

void put_names_in_notes(Database& database, Submission& submission) {
  const auto erased = std::erase_if(submission.notes, [](const Message& note) { return note.code == kSharedSource; });
  if (erased == 0 || !submission.likeness) return;
  for (std::string& name : entrants_with_likeness(database, *submission.likeness, submission.entrant))
    submission.notes.push_back({std::string(kSharedSource), {{"name", std::move(name)}}});
}

std::vector<Submission> submissions_where(Database& database, const std::string& condition, const auto&... values) {
  const auto from_row = [&](Query& row) {
    Submission found;
    row.read(found.id, found.entrant, found.filename, found.upload, found.try_only, found.wants_practice, found.program,
             found.likeness, found.submitted_at, found.status, found.explanation, found.warnings, found.notes,
             found.sender, found.sender_name);
    put_names_in_notes(database, found);
    return found;
  };
  return rows(
      database, from_row,
      "select id, entrant_id, filename, upload, try_only, wants_practice, program, likeness, submitted_at, "
      "status, explanation, warnings, notes, sender_id, ifnull((select name from accounts where id = sender_id), '') "
      "from submissions where " +
          condition + " order by id",
      values...);
}

}  // namespace

SubmissionId add_submission(Database& database, const Submission& submission) {
  return insert<SubmissionId>(
      database,
      "insert into submissions (entrant_id, filename, upload, try_only, wants_practice, status, "
      "submitted_at, sender_id) values (?, ?, ?, ?, ?, ?, ?, ?)",
      submission.entrant, submission.filename, submission.upload, submission.try_only, submission.wants_practice,
      name_of(submission.status), submission.submitted_at, submission.sender);
}

void update_submission(Database& database, const Submission& submission) {
  execute(database,
          "update submissions set status = ?, program = ?, likeness = ?, explanation = ?, warnings = ?, notes = ? "
          "where id = ?",
          name_of(submission.status), submission.program, submission.likeness, submission.explanation,
          submission.warnings, without_names(submission.notes), submission.id);
}

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
  return first_of(submissions_where(database, "id = ?", id));
}

Submission submission(Database& database, SubmissionId id) {
  return required_row(submissions_where(database, "id = ?", id));
}

std::vector<Submission> submissions_of(Database& database, EntrantId entrant) {
  return submissions_where(database, "entrant_id = ?", entrant);
}

std::vector<Submission> submissions_sent_by(Database& database, AccountId sender, LeagueId league) {
  return submissions_where(database, "sender_id = ? and (select league_id from entrants where id = entrant_id) = ?",
                           sender, league);
}

std::vector<Submission> undecided_submissions(Database& database) {
  return submissions_where(database, "status in ('queued', 'checking')");
}

std::vector<Submission> submissions_set_aside(Database& database) {
  return submissions_where(database, R"(status = 'set_aside' and
      id = (select max(id) from submissions later where later.entrant_id = submissions.entrant_id))");
}

std::vector<Submission> newest_submissions(Database& database, LeagueId league, std::optional<EntrantId> only,
                                           SubmissionId before, std::int64_t most) {
  std::vector<Submission> found = submissions_where(database, R"(id in (
      select s.id from submissions s cross join entrants e on e.id = s.entrant_id
      where e.league_id = ? and e.id = ifnull(?, e.id) and e.status != 'house' and s.id < ? order by s.id desc limit ?))",
                                                    league, only, before, most);
  std::ranges::reverse(found);
  return found;
}

std::map<EntrantId, SubmissionCounts> submission_counts(Database& database, LeagueId league) {
  std::map<EntrantId, SubmissionCounts> all;
  Query row(database, R"(
      select e.id, count(*), sum(s.status = 'admitted'), max(s.id)
      from entrants e join submissions s on s.entrant_id = e.id where e.league_id = ? group by e.id)",
            league);
  while (row.next()) {
    SubmissionCounts& sent = all[row.get<EntrantId>()];
    row.read(sent.submissions, sent.admitted, sent.newest);
  }
  return all;
}

std::vector<std::string> entrants_with_likeness(Database& database, const Digest& likeness, EntrantId besides) {
  return column<std::string>(database, R"(
      select distinct e.name from submissions s join entrants e on e.id = s.entrant_id
      where s.likeness = ?1 and e.id != ?2 and e.status != 'house'
        and e.league_id = (select league_id from entrants where id = ?2)
      order by e.name_key)",
                             likeness, besides);
}

// A round that is open keeps the program that it froze, so that the others' fixtures against it can be played.
void erase_sources(Database& database, EntrantId entrant) {
  execute(database, R"(
      update submissions set filename = '', upload = null, likeness = null, explanation = '[]', warnings = '[]',
        notes = '[]', status = iif(status = 'admitted', status, 'refused')
      where entrant_id = ?)",
          entrant);
  // Seats are found by submission, since a merge may have left a submission's results under another entrant.
  const std::string places = R"((match_id, place) in (
      select m.id, s.place from seats s join matches m on m.fixture_id = s.fixture_id
      where s.submission_id in (select id from submissions where entrant_id = ?)))";
  execute(database, "delete from standard_errors where " + places, entrant);
  execute(database, "delete from crash_reports where " + places, entrant);
  // A fault may quote what the bot printed.
  execute(database,
          "update results set fault = json_replace(fault, '$.message', '', '$.arguments.line', '...') "
          "where fault is not null and " +
              places,
          entrant);
  execute(database, "delete from comparisons where entrant_id = ?", entrant);
  execute(database, "delete from coachings where submission_id in (select id from submissions where entrant_id = ?)",
          entrant);
  erase_unwanted_programs(database);
}

SubmissionId newest_submission_id(Database& database) {
  return scalar<SubmissionId>(database, "select ifnull(max(id), 0) from submissions");
}

std::map<SubmissionId, SubmissionId> versions(Database& database, LeagueId league) {
  return mapping<SubmissionId, SubmissionId>(database, R"(
      select s.id, min(s.id) over (partition by s.entrant_id, s.program)
      from entrants e join submissions s on s.entrant_id = e.id where e.league_id = ? and s.status = 'admitted')",
                                             league);
}

std::int64_t bytes_uploaded_since(Database& database, EntrantId entrant, Time since) {
  return scalar<std::int64_t>(database, R"(
      select ifnull(sum(length(content)), 0) from blobs
      where hash in (select upload from submissions where entrant_id = ? and submitted_at >= ?))",
                              entrant, since);
}

// An admitted submission lacks its upload only after erase_sources().
std::vector<Digest> erase_unwanted_programs(Database& database) {
  execute(database, R"(
      update submissions set program = null
      where upload is null and program is not null
        and id not in (select r.submission_id from round_entrants r join series s on s.id = r.series_id
                       where s.kind = 'round' and s.status in ('waiting', 'playing')))");
  // With `delete ... returning`, SQLite would read each blob into memory.
  std::vector<Digest> unwanted = column<Digest>(database, R"(
      select hash from blobs where not exists (select 1 from submissions where upload = hash)
                               and not exists (select 1 from submissions where program = hash)
                               and not exists (select 1 from games where hash in (version, judge)))");
  for (const Digest& digest : unwanted) execute(database, "delete from blobs where hash = ?", digest);
  return unwanted;
}

}  // namespace liga::store
