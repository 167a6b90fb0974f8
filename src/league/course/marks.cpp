#include "liga/league/course/marks.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/csv.hpp"
#include "liga/core/spelling.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/exports/csv.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/teams.hpp"

namespace liga::league {

Gradebook gradebook(Database& database, const League& league, std::string_view school_class) {
  const Transaction snapshot(database, Transaction::For::reading);
  const Calendar calendar = calendar_of(database, league.settings);
  const std::vector<Standing> table = standings(database, league.id);
  Gradebook book{milestones_in_play(database, league.id), {}, attempts_open(database, league.id)};
  const auto add = [&](MarkRow row, const std::vector<MilestoneProgress>& all) {
    for (const MilestoneProgress& each : all)
      row.passed_on.push_back(each.passed_at ? std::optional(calendar.day_of(*each.passed_at)) : std::nullopt);
    const auto place = row.entrant ? std::ranges::find(table, row.entrant->id, &Standing::entrant) : table.end();
    if (place != table.end() && (place->matches > 0 || place->points > 0)) row.standing = *place;
    book.rows.push_back(std::move(row));
  };
  for (const RollEntry& pupil : class_roll(database, league.id, school_class)) {
    if (takes_part(league, pupil) || !store::memberships_of(database, pupil.account.id, league.id).empty())
      add({pupil.account, pupil.entrant}, progress_of(database, league.id, pupil.account));
  }
  std::ranges::stable_sort(book.rows, {}, [](const MarkRow& row) { return class_key(row.person.school_class); });
  for (const Entrant& entrant : entrants_in(database, league.id)) {
    if (school_class.empty() && !entrant.is_owned() && !is_anonymous(database, entrant))
      add({{.name = entrant.name}, entrant}, progress_of(database, entrant));
  }
  return book;
}

Json json_of(const Gradebook& book) {
  Json rows = Json::array();
  for (const MarkRow& row : book.rows) {
    Json passed = Json::object();
    Json days = Json::object();
    for (std::size_t i = 0; i < book.milestones.size(); ++i) {
      const std::optional<std::string>& day = row.passed_on[i];
      passed[book.milestones[i].name] = day.has_value();
      days[book.milestones[i].name] = day ? Json(*day) : Json();
    }
    rows.push_back({{"name", row.person.name},
                    {"student_id", row.person.student_id},
                    {"real_name", row.person.real_name},
                    {"class", row.person.school_class},
                    {"team", row.team().empty() ? Json() : Json(row.team())},
                    {"milestones", std::move(passed)},
                    {"passed_on", std::move(days)},
                    {"place", row.standing ? Json(row.standing->rank) : Json()},
                    {"points", row.standing ? json_of_points(row.standing->points) : Json()},
                    {"status", row.entrant ? Json(name_of(row.entrant->status)) : Json()}});
  }
  return {{"milestones", names_of(book.milestones)}, {"attempts_open", book.attempts_open}, {"rows", std::move(rows)}};
}

std::string csv_of(const Gradebook& book, Locale locale) {
  std::string text = csv_headings({"student_id", "real_name", "class", "nickname", "team"}, locale);
  for (const Milestone& milestone : book.milestones) text += ',' + csv_text(milestone.name);
  text += ',' + csv_headings({"place", "points", "status"}, locale) + "\r\n";
  for (const MarkRow& row : book.rows) {
    const Account& person = row.person;
    text += fmt::format("{},{},{},{},{}", csv_text(person.student_id), csv_text(person.real_name),
                        csv_text(person.school_class), csv_text(person.name), csv_text(row.team()));
    for (const auto& day : row.passed_on) text += ',' + day.value_or("");
    text +=
        fmt::format(",{},{}\r\n", row.standing ? fmt::format("{},{}", row.standing->rank, row.standing->points) : ",",
                    row.entrant ? csv_word("status", name_of(row.entrant->status), locale) : "");
  }
  return csv_start(text) + text;
}

}  // namespace liga::league
