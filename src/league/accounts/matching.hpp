#pragma once

#include <optional>
#include <vector>

#include "liga/league/accounts/list_reading.hpp"

namespace liga::league {

// The person whom a row of a class list means, as far as Liga can tell. People are given by their indexes in `known`.
struct RowMatch {
  enum class Doubt {
    none,
    id,       // the one candidate has the row's student id, and quite another name
    moved,    // the one candidate has the row's name, and another class
    similar,  // the first candidate's name is spelt nearly like the row's
    unlike,   // the candidates have other names, and share only half a name or a nickname with the row
  };

  std::optional<std::size_t> certain;
  Doubt doubt = Doubt::none;
  std::vector<std::size_t> candidates;
};

// Returns one match for each pupil. A person who is certain for one row is no match or candidate for another.
std::vector<RowMatch> match_rows(const std::vector<ListedPupil>& pupils, const std::vector<PersonDetails>& known);

}  // namespace liga::league
