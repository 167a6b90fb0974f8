#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "liga/model/record.hpp"
#include "liga/model/standing.hpp"
#include "liga/model/verdict.hpp"
#include "liga/model/worker_report.hpp"

// The JSON shapes that scripts, logs and the database rely on. Fields may be added; none may change.
namespace liga {

using Json = nlohmann::ordered_json;

// One line of valid UTF-8, whatever bytes the strings hold.
std::string dump(const Json& value);
// The same in plain ASCII, with escapes.
std::string dump_ascii(const Json& value);
// Throws Error for text that is not JSON, or that nests deeper than anything Liga writes.
Json parse_json(std::string_view text);

// To so many decimal places, and never minus zero.
double rounded(double value, int places);

// An integer, where they are whole.
Json json_of_points(Points points);
Json json_of(const Message& message);
Json json_of(const std::vector<Message>& messages);
Json json_of(const Settings& settings);
Json json_of(const Fault& fault);
Json json_of(const Result& result);
Json json_of(const Standing& standing);
Json json_of(const Verdict& verdict);
Json json_of(const WorkerPool& worker_pool);

// These throw Error, or nlohmann's exception, for a value of another shape.
std::vector<Message> messages_from(const Json& value);
Settings settings_from(const Json& value);
Fault fault_from(const Json& value);
Result result_from(const Json& value);
WorkerPool worker_pool_from(const Json& value);

}  // namespace liga
