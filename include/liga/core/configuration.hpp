#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string_view>

// Reads the JSON files of config/. Any thread may call these functions.
namespace liga {

// Reads a file of config/, which is JSON with comments. The copy built into the program is overlaid, as a JSON merge
// patch, first with the one in share/liga beside the program and then with the one in configuration_folder().
// Throws UsageError with the file and the place of a syntax error.
nlohmann::json read_configuration(std::string_view name);

// Throws UsageError if `object` has a key outside `known`. `place` says where the object is, for the message.
void expect_keys(const nlohmann::json& object, std::initializer_list<std::string_view> known, std::string_view place);

}  // namespace liga
