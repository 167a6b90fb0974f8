#pragma once

#include <array>
#include <string>
#include <string_view>

// Spellings that several tables' statements share.
namespace liga::store {

constexpr std::array<std::string_view, 3> kSeriesKinds = {"round", "ladder", "practice"};

constexpr std::array<std::string_view, 4> kEntrantStatuses = {"active", "withdrawn", "disqualified", "house"};

}  // namespace liga::store
