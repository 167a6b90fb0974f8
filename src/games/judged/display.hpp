#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judged/terms.hpp"

// Turns a judged match's transcript into what people read. These functions throw DamagedData for other bytes.
namespace liga::games::judged {

// Returns the terminal's report, which has a row for what each seat was sent and answered. It has no curves.
MatchReport report_of(const Terms& terms, std::string_view stored, const DisplayOptions& options);
// Returns the data for web/deal.mustache, for each turn in the range.
Json scenes_of(const Terms& terms, std::string_view stored, const DisplayOptions& options);
// Returns the data for web/play.mustache, with no more than `entrant` may see of the match so far.
Json table_view(const Terms& terms, std::string_view stored, std::size_t entrant, const std::vector<std::string>& names,
                Locale locale);
// Returns the data for web/rules.mustache.
Json rules_page(const Terms& terms, Locale locale);

}  // namespace liga::games::judged
