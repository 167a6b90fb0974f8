#include "liga/league/leagues/members.hpp"

#include <algorithm>

#include "liga/core/error.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"

namespace liga::league {

std::string class_key(std::string_view name) { return replace_all(name_key(name), " ", ""); }

std::vector<std::string> classes_in(std::string_view members) {
  std::vector<std::string> classes;
  if (class_key(members) == "all") return classes;
  const std::string listed = replace_all(members, ";", ",");
  for (const std::string_view name : split(listed, ',')) {
    if (!trim(name).empty()) classes.push_back(clean_name(name, "class"));
  }
  if (classes.empty()) throw UsageError(Message{"members.empty"});
  return classes;
}

bool is_member(const League& league, std::string_view school_class) {
  const std::vector<std::string> classes = classes_in(league.settings.word("members"));
  return classes.empty() || std::ranges::count(classes, class_key(school_class), class_key) != 0;
}

}  // namespace liga::league
