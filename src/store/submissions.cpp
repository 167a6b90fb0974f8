#include "liga/store/submissions.hpp"

#include <nlohmann/json.hpp>

#include "liga/model/json.hpp"
#include "liga/store/disk_use.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

// The notes of this code are stored as one that names nobody. So no name outlives a renaming, a merge or a deletion.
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
             found.likeness, found.submitted_at);
    found.status = row.get_named<Submission::Status>(kSubmissionStatusNames);
    for (auto* messages : {&found.explanation, &found.warnings, &found.notes}) {
      *messages = messages_from(parse_json(row.get<std::string>()));
    }
    put_names_in_notes(database, found);
    return found;
  };
  return rows(database, from_row,
              "select id, entrant_id, filename, upload, try_only, wants_practice, program, likeness, submitted_at, "
              "status, explanation, warnings, notes from submissions where " +
                  condition + " order by id",
              values...);
}

}  // namespace

SubmissionId add_submission(Database& database, const Submission& submission) {
  return insert<SubmissionId>(
      database,
      "insert into submissions (entrant_id, filename, upload, try_only, wants_practice, status, "
      "submitted_at) values (?, ?, ?, ?, ?, ?, ?)",
      submission.entrant, submission.filename, submission.upload, submission.try_only, submission.wants_practice,
      name_of(submission.status), submission.submitted_at);
}

void update_submission(Database& database, const Submission& submission) {
  execute(database,
          "update submissions set status = ?, program = ?, likeness = ?, explanation = ?, warnings = ?, notes = ? "
          "where id = ?",
          name_of(submission.status), submission.program, submission.likeness, dump(json_of(submission.explanation)),
          dump(json_of(submission.warnings)), dump(json_of(without_names(submission.notes))), submission.id);
}

std::optional<Submission> find_submission(Database& database, SubmissionId id) {
  return first_of(submissions_where(database, "id = ?", id));
}

Submission submission(Database& database, SubmissionId id) { return only(submissions_where(database, "id = ?", id)); }

std::vector<Submission> submissions_of(Database& database, EntrantId entrant) {
  return submissions_where(database, "entrant_id = ?", entrant);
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
  return submissions_where(database, R"(id in (
      select s.id from submissions s cross join entrants e on e.id = s.entrant_id
      where e.league_id = ? and e.id = ifnull(?, e.id) and e.status != 'house' and s.id < ? order by s.id desc limit ?))",
                           league, only, before, most);
}

std::map<EntrantId, SubmissionCounts> sent_by_entrant(Database& database, LeagueId league) {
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
  // These go by its submissions, since a merge may have left the results of one under another entrant.
  const std::string places = R"((match_id, place) in (
      select m.id, s.place from seats s join matches m on m.fixture_id = s.fixture_id
      where s.submission_id in (select id from submissions where entrant_id = ?)))";
  execute(database, "delete from standard_errors where " + places, entrant);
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

}  // namespace liga::store
