#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/league/milestones/attempts.hpp"
#include "liga/model/json.hpp"
#include "liga/model/standing.hpp"

// The gradebook of a league. It has real names, so it is only for staff.
namespace liga::league {

struct MarkRow {
  Account person;  // an entrant with no account has only its name here
  std::optional<Entrant> entrant{};
  std::vector<std::optional<std::string>> passed_on{};  // for each milestone, a day in the league's time zone
  std::optional<Standing> standing{};                   // in the season, once the entrant has played in it

  [[nodiscard]] std::string team() const { return entrant && entrant->is_team ? entrant->name : ""; }
};

struct Gradebook {
  std::vector<Milestone> milestones;
  std::vector<MarkRow> rows;
  std::int64_t attempts_open = 0;  // while any is, the marks are not final
};

// Lists every pupil who may enter the league or has played in it, by class and then in order of creation, and after
// them the entrants with no account. A `school_class` that is not empty leaves only that class.
Gradebook gradebook(Database& database, const League& league, std::string_view school_class);

Json json_of(const Gradebook& book);
std::string csv_of(const Gradebook& book, Locale locale);

}  // namespace liga::league
