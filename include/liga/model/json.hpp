#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "liga/model/match_record.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/verdict.hpp"
#include "liga/model/worker_report.hpp"

// The JSON shapes that scripts, logs and the database rely on. Fields may be added, but none may change. Any thread may
// call these functions.
namespace liga {

using Json = nlohmann::ordered_json;

// Writes one line of valid UTF-8, whatever bytes the strings hold.
std::string dump(const Json& value);
// Writes one line of ASCII, with escapes for all other characters.
std::string dump_ascii(const Json& value);
// Throws Error for text that is not JSON, or that nests deeper than anything Liga writes.
Json parse_json(std::string_view text);
// Reads a file that a person has written. Throws UsageError with `name` and the place of a mistake.
Json parse_json_with_comments(std::string_view text, const std::string& name);

// Reads an integer that comes from outside, where nlohmann would silently turn 2.5 into 2 and 1e99 into anything.
// Throws Error unless the value is an integer that fits. `Integer` is std::uint8_t, int or std::int64_t.
template <typename Integer = std::int64_t>
Integer checked_integer(const Json& value);

// Rounds to `places` decimal places, and never gives minus zero.
double rounded(double value, int places);

// Whole points are written as an integer.
Json json_of_points(Points points);
Json json_of(Score score);
Json json_of(const Message& message);
Json json_of(const std::vector<Message>& messages);
Json json_of(const Settings& settings);
Json json_of(const Fault& fault);
Json json_of(const MatchResult& result);
Json json_of(const Standing& standing);
Json json_of(const Verdict& verdict, Locale locale = Locale::en);
Json json_of(const WorkerPool& worker_pool);

// These throw Error, or nlohmann's exception, for a value of another shape.
Message message_from(const Json& value);
std::vector<Message> messages_from(const Json& value);
Settings settings_from(const Json& value);
FaultKind fault_kind_from(const Json& value);
Fault fault_from(const Json& value);
MatchResult result_from(const Json& value);
WorkerPool worker_pool_from(const Json& value);

}  // namespace liga
