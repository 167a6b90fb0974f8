#include "liga/league/ladder/current_program.hpp"

#include "ladder/ladder.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/standings/standings.hpp"

namespace liga::league {

void make_current(Database& database, SubmissionId id) {
  Transaction transaction(database);
  Entrant entrant = store::entrant(database, admitted_submission(database, id).entrant);
  entrant.current = id;
  store::update_entrant(database, entrant);
  update_ladder(database, entrant);
  export_season(database, entrant.league);
  transaction.commit();
}

void choose_submission(Database& database, const Account& account, const Submission& submission) {
  const Entrant entrant = store::entrant(database, submission.entrant);
  if (!account.organises()) expect_in_play(entrant);
  if (!may_choose(league_by_id(database, entrant.league), account)) throw Forbidden(Message{"deadline.passed"});
  make_current(database, submission.id);
}

}  // namespace liga::league
