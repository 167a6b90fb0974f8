#pragma once

#include <functional>
#include <optional>
#include <string>

#include "liga/games/match_log.hpp"
#include "liga/model/ids.hpp"

namespace liga::cli {

// Returns the id of a stored match if `word` is a number. Any other word is the path of a log file.
std::optional<MatchId> as_match_id(const std::string& word);

// Gives `take` each match of a log file in turn, for as long as it returns true. Throws UsageError if the file cannot
// be opened, and Refusal if it is not a Liga log.
void read_log_file(const std::string& path, const std::function<bool(games::LoggedMatch&)>& take);

}  // namespace liga::cli
