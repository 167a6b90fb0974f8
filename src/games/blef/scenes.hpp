#pragma once

#include "liga/games/blef/deal.hpp"
#include "liga/games/rules.hpp"

// What the templates in web/ are filled with.
namespace liga::games::blef {

Json make_scenes(const Terms& terms, std::string_view deals, const std::vector<std::string>& names, DealRange range,
                 Locale locale, const std::optional<Viewer>& viewer);

// The hands, and worked deals under these terms, judged by the real rules.
Json explain_rules(const Terms& terms, Locale locale);

}  // namespace liga::games::blef
