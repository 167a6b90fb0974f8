#pragma once

#include <variant>

#include "liga/admission/reading/upload.hpp"
#include "liga/league/milestones/attempts.hpp"
#include "liga/model/json.hpp"

// The organiser's changes to a league's milestones.
namespace liga::league {

// A bot that is only as good as the milestone's own fails this 19 times in 20.
constexpr std::int64_t kUsualNeed = 55;

// Reads a share such as "60" or "60%". Throws UsageError unless it is from 1 to 99.
std::int64_t parse_need(std::string_view typed);

// `bot` is the name of a house bot, or a private one's file. The bot waits for admission like any submission, and takes
// no place in any table. A milestone whose bot was refused gives way to a new one of its name.
Milestone add_milestone(Database& database, const League& league, std::string_view name, std::int64_t need,
                        const std::variant<std::string, admission::Upload>& bot);
// Changes what is given. After a new need, every attempt is judged again, with more fixtures where those are needed.
Milestone change_milestone(Database& database, const League& league, MilestoneId id,
                           const std::optional<std::string>& name, std::optional<std::int64_t> need);
// Deletes a milestone with its bot and everyone's attempts.
void remove_milestone(Database& database, const League& league, MilestoneId id);

// Unlike milestones_in_play(), these two include the milestones whose bots were refused.
std::vector<Milestone> all_milestones(Database& database, LeagueId league);
Milestone milestone_named(Database& database, LeagueId league, std::string_view name);

// Neither tells anything of a private bot.
Json json_of(const Milestone& milestone);
Json json_of(const MilestoneProgress& progress);

}  // namespace liga::league
