#include "liga/store/milestones.hpp"

#include "query.hpp"

namespace liga::store {

std::vector<Milestone> milestones(Database& database, LeagueId league) {
  return rows(database,
              into_fields(&Milestone::id, &Milestone::league, &Milestone::name, &Milestone::need, &Milestone::bot,
                          &Milestone::house_bot, &Milestone::secret),
              "select id, league_id, name, need, submission_id, house_bot, secret from milestones where league_id = ? "
              "order by id",
              league);
}

MilestoneId add_milestone(Database& database, const Milestone& milestone) {
  return insert<MilestoneId>(database, "insert into milestones values (null, ?, ?, ?, ?, ?, ?)", milestone.league,
                             milestone.name, milestone.need, milestone.bot, milestone.house_bot, milestone.secret);
}

void update_milestone(Database& database, const Milestone& milestone) {
  execute(database, "update milestones set name = ?, need = ? where id = ?", milestone.name, milestone.need,
          milestone.id);
}

void delete_milestone(Database& database, MilestoneId id) {
  execute(database, "delete from milestones where id = ?", id);
}

}  // namespace liga::store
