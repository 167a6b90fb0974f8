#include "submissions/storing.hpp"

#include "liga/admission/reading/upload.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

SubmissionId queue_submission(Database& database, Submission submission, const store::Blob* file) {
  const League league = league_by_id(database, store::entrant(database, submission.entrant).league);
  expect_not_archived(league);
  submission.filename = printable(to_utf8(submission.filename));
  submission.submitted_at = time_now();
  submission.try_only = submission.try_only || is_past_deadline(league, submission.submitted_at);
  if (file != nullptr) {
    store::put_blob(database, *file);
    submission.upload = file->digest;
  }
  return store::add_submission(database, submission);
}

SeatedEntrant house_seating(Database& database, const League& league, std::string_view name) {
  const games::HouseBot& bot = game_of(database, league).house_bot(name);
  const std::string full_name = bot.full_name();
  const auto known = store::find_entrant(database, league.id, full_name);
  const EntrantId entrant =
      known ? known->id
            : store::add_entrant(database, {.league = league.id, .name = full_name, .status = Entrant::Status::house});
  const admission::Upload upload = admission::Upload::of(bot);
  const std::vector<Submission> sent = store::submissions_of(database, entrant);
  if (!sent.empty() && sent.back().upload == upload.content.digest() &&
      (!sent.back().decided() || sent.back().status == Submission::Status::admitted)) {
    return {entrant, sent.back().id};
  }
  const store::Blob file(upload.content.read());
  return {entrant,
          queue_submission(database, {.entrant = entrant, .filename = upload.filename, .try_only = true}, &file)};
}

void fill_with_house_bots(Database& database, const League& league, std::vector<SeatedEntrant>& seats,
                          std::int64_t wanted) {
  const std::vector<games::HouseBot>& house = game_of(database, league).house_bots;
  for (std::size_t next = 0; !house.empty() && std::ssize(seats) < wanted; ++next)
    seats.push_back(house_seating(database, league, house[next % house.size()].name));
}

}  // namespace liga::league
