#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Reads the JSON files of config/. Any thread may call these functions.
namespace liga {

// Reads a file of config/, which is JSON with comments. The copy built into the program is overlaid, as a JSON merge
// patch, first with the one in share/liga beside the program and then with the one in configuration_folder(),
// and last with the data directory's. Throws UsageError with the file and the place of a syntax error.
nlohmann::json read_configuration(std::string_view name);

// Names the data directory whose files read_configuration() takes. Call it before any other thread starts.
void take_configuration_from(std::filesystem::path data_directory);

// Returns the paths on this host that match the patterns of a "show" list, which may have wildcards.
std::vector<std::filesystem::path> paths_matching(const std::vector<std::string>& patterns);

// Throws UsageError if `object` has a key outside `known`. `place` says where the object is, for the message.
void expect_keys(const nlohmann::json& object, std::initializer_list<std::string_view> known, std::string_view place);

}  // namespace liga
