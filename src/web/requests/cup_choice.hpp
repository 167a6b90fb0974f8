#pragma once

#include <optional>
#include <string>

#include "liga/core/error.hpp"
#include "liga/model/league.hpp"
#include "liga/model/settings.hpp"

namespace liga::web {

// Reads the two fields with which a form or a body asks for a cup. Throws UsageError for a pairing that is no cup, or
// for a `top` without one.
inline std::optional<CupChoice> cup_choice(const std::optional<std::string>& pairing, std::optional<std::int64_t> top) {
  if (!pairing && top) throw UsageError(Message{"cup.top_alone"});
  if (!pairing) return std::nullopt;
  (void)Setting{.name = "pairing", .initial = "", .words = {"cup", "double_cup"}}.parse(*pairing);
  return CupChoice{pairing == "double_cup", top};
}

}  // namespace liga::web
