#include "liga/league/milestones/milestones.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/leagues/history.hpp"
#include "liga/store/milestones.hpp"
#include "liga/store/removal.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {
namespace {

constexpr std::int64_t kMostMilestones = 30;

std::optional<Milestone> find_milestone(Database& database, LeagueId league, std::string_view name) {
  for (Milestone& milestone : store::milestones(database, league)) {
    if (name_key(milestone.name) == name_key(name)) return std::move(milestone);
  }
  return std::nullopt;
}

Milestone milestone_with(Database& database, LeagueId league, MilestoneId id) {
  for (Milestone& milestone : store::milestones(database, league)) {
    if (milestone.id == id) return std::move(milestone);
  }
  throw Refusal(Message{"milestone.gone"});
}

void note_milestone(Database& database, const Milestone& milestone, const char* code) {
  note_in_history(database, {milestone.league, {code, {{"milestone", milestone.name}, {"need", milestone.need}}}});
}

// The bot gets a house entrant of its own, under a name that no house bot has, so nobody can practise against it.
SubmissionId queue_bot(Database& database, LeagueId league, const std::string& filename, const store::Blob* file) {
  const std::string name = fmt::format("{}milestone {:.8}", games::kHousePrefix, SecretKey::random().hex());
  const EntrantId entrant =
      store::add_entrant(database, {.league = league, .name = name, .status = Entrant::Status::house});
  return queue_submission(database, {.entrant = entrant, .filename = filename, .try_only = true}, file);
}

}  // namespace

std::int64_t parse_need(std::string_view typed) {
  typed = trim(typed);
  if (typed.ends_with('%')) typed.remove_suffix(1);
  return std::get<std::int64_t>(Setting{.name = "need", .least = 1, .most = 99}.parse(trim(typed)));
}

Milestone add_milestone(Database& database, const League& league, std::string_view name, std::int64_t need,
                        const std::variant<std::string, admission::Upload>& bot) {
  Milestone milestone{
      .league = league.id, .name = clean_name(name, "milestone"), .need = need, .secret = SecretKey::random()};
  admission::Upload upload;
  if (const auto* house_name = std::get_if<std::string>(&bot)) {
    const games::HouseBot& house_bot = game_of(database, league).house_bot(*house_name);
    milestone.house_bot = house_bot.name;
    upload = admission::Upload::of(house_bot);
  } else {
    upload = std::get<admission::Upload>(bot);
  }
  const store::Blob file(upload.content.source(), cache_folder());
  Transaction transaction(database);
  if (const auto taken = find_milestone(database, league.id, milestone.name)) {
    if (store::submission(database, taken->bot).status != Submission::Status::refused)
      throw Refusal(Message{"milestone.taken", {{"name", taken->name}}});
    remove_milestone(database, league, taken->id);
  }
  if (std::ssize(store::milestones(database, league.id)) >= kMostMilestones)
    throw Refusal(Message{"milestone.too_many", {{"most", kMostMilestones}}});
  milestone.bot = queue_bot(database, league.id, upload.filename, upload.too_large ? nullptr : &file);
  milestone.id = store::add_milestone(database, milestone);
  queue_attempts(database, league);
  note_milestone(database, milestone, "history.milestone_added");
  transaction.commit();
  return milestone;
}

Milestone change_milestone(Database& database, const League& league, MilestoneId id,
                           const std::optional<std::string>& name, std::optional<std::int64_t> need) {
  expect_not_archived(league);
  Transaction transaction(database);
  const Milestone before = milestone_with(database, league.id, id);
  Milestone milestone = before;
  milestone.name = clean_name(name.value_or(before.name), "milestone");
  milestone.need = need.value_or(before.need);
  if (const auto taken = find_milestone(database, league.id, milestone.name); taken && taken->id != id)
    throw Refusal(Message{"milestone.taken", {{"name", taken->name}}});
  store::update_milestone(database, milestone);
  if (milestone.name != before.name)
    note_in_history(database,
                    {league.id, {"history.milestone_renamed", {{"from", before.name}, {"to", milestone.name}}}});
  if (milestone.need != before.need) {
    evaluate_attempts_again(database, id);
    queue_attempts(database, league);
    note_milestone(database, milestone, "history.milestone_changed");
  }
  transaction.commit();
  return milestone;
}

void remove_milestone(Database& database, const League& league, MilestoneId id) {
  expect_not_archived(league);
  Transaction transaction(database);
  const Milestone milestone = milestone_with(database, league.id, id);
  store::delete_milestone(database, id);
  store::delete_entrant(database, store::submission(database, milestone.bot).entrant);
  note_milestone(database, milestone, "history.milestone_removed");
  transaction.commit();
}

std::vector<Milestone> all_milestones(Database& database, LeagueId league) {
  return store::milestones(database, league);
}

Milestone milestone_named(Database& database, LeagueId league, std::string_view name) {
  if (auto found = find_milestone(database, league, name)) return std::move(*found);
  throw UsageError(no_such("milestone", name, names_of(store::milestones(database, league))));
}

Json json_of(const Milestone& milestone) {
  return {{"name", milestone.name},
          {"need", milestone.need},
          {"house_bot", milestone.house_bot.empty() ? Json() : Json(milestone.house_bot)}};
}

Json json_of(const MilestoneProgress& progress) {
  Json object = json_of(progress.milestone);
  object.update({{"passed_at", progress.passed_at ? Json(iso_time(*progress.passed_at)) : Json()},
                 {"testing", progress.is_playing},
                 {"fixtures", progress.fixtures},
                 {"share", progress.fixtures > 0 ? Json(rounded(100 * progress.share, 1)) : Json()}});
  return object;
}

}  // namespace liga::league
