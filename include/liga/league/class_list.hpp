#pragma once

#include <functional>
#include <string>
#include <vector>

#include "liga/league/accounts.hpp"
#include "liga/model/standing.hpp"
#include "liga/store/submissions.hpp"

namespace liga::league {

struct Pupil {
  std::string real_name;
  std::string school_class;
  std::string nickname;  // empty unless the list has a column for it

  bool operator==(const Pupil&) const = default;
};

constexpr std::uint64_t kLargestClassList = std::uint64_t{4} << 20;

// Reads a class list as a spreadsheet saves it. A pupil for whom it has no class is put in `usual_class`. Throws
// Refusal, naming the row where there is one.
std::vector<Pupil> read_class_list(std::string_view bytes, const std::string& usual_class = "");

struct Enrolled {
  Account account;
  std::string password;
};

// Adds an account for each pupil who has none from an earlier import, all or none. Nothing is stored unless
// `hand_over`, which is given the first passwords, returns.
void import_class(Database& database, const std::vector<Pupil>& pupils,
                  const std::function<void(const std::vector<Enrolled>&)>& hand_over);

std::string csv_of(const std::vector<Enrolled>& enrolled);

// How a contestant stands in one league.
struct RollEntry {
  Account account;
  std::optional<Entrant> entrant;
  store::Sent sent;
  std::optional<Standing> standing;  // in the season
  bool has_namesake = false;         // perhaps the same pupil, who was imported and signed up too
};

// Equal for "3b", "3B" and "3 b".
std::string class_key(std::string_view name);
// Each class once, in order.
std::vector<std::string> class_names(Database& database);

// In order of creation. In these three, an empty class means all.
std::vector<RollEntry> class_roll(Database& database, LeagueId league, std::string_view school_class);
// For a sheet of first passwords that was lost: new ones, for those who have sent nothing to any league.
std::vector<Enrolled> renew_first_passwords(Database& database, std::string_view school_class);
// For marking.
std::string csv_of_class(Database& database, LeagueId league, std::string_view school_class);

}  // namespace liga::league
