#include "liga/league/ladder/current_program.hpp"

#include "ladder/ladder.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/league/standings/standings.hpp"

namespace liga::league {

void make_current(Database& database, SubmissionId id) {
  Transaction transaction(database);
  Entrant entrant = store::entrant(database, admitted_submission(database, id).entrant);
  entrant.current = id;
  store::update_entrant(database, entrant);
  update_ladder(database, entrant);
  queue_attempts(database, entrant);
  export_season(database, entrant.league);
  transaction.commit();
}

void choose_submission(Database& database, const Account& account, const Submission& submission) {
  Transaction transaction(database);
  const Entrant entrant = store::entrant(database, submission.entrant);
  const League league = league_by_id(database, entrant.league);
  expect_own(entrant, account);
  expect_right(account, Right::take_part, league);
  if (!account.organises() || entrant.status == Entrant::Status::house) expect_in_play(entrant);
  if (!may_choose(league, entrant, account)) throw Forbidden(Message{"deadline.passed"});
  make_current(database, submission.id);
  if (!entrant.belongs_to(account.id) && entrant.current != submission.id)
    note_in_history(
        database,
        {.league = league.id, .what = {"history.chose", {{"id", number_of(submission.id)}}}, .entrant = entrant.id});
  transaction.commit();
}

}  // namespace liga::league
