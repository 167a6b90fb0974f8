#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/league/accounts/list_reading.hpp"

namespace liga::league {

// Who a row of a class list is, as far as that can be told without asking. People are given by their places in `known`.
struct RowMatch {
  enum class Doubt {
    none,
    id,       // the one candidate has the row's student id, and quite another name
    moved,    // the one candidate has the row's name, and another class
    similar,  // each candidate has something in common with the row
  };

  std::optional<std::size_t> certain;
  Doubt doubt = Doubt::none;
  std::vector<std::size_t> candidates;
};

// One match for each pupil. Nobody is the certain match of two, nor a candidate once they are certain.
std::vector<RowMatch> match_rows(const std::vector<ListedPupil>& pupils, const std::vector<Person>& known);

}  // namespace liga::league
