// The names by which the model's enumerations appear in JSON and in the database.
#include <algorithm>
#include <array>

#include "liga/model/record.hpp"

namespace liga {
namespace {

using namespace std::string_view_literals;

constexpr std::array kFaultNames = {"timeout"sv,      "crash"sv,  "exit"sv,     "bad_reply"sv,
                                    "illegal_move"sv, "memory"sv, "forbidden"sv};
constexpr std::array kFinishes = {"loss"sv, "draw"sv, "win"sv};

template <typename Enum>
std::optional<Enum> named(const auto& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view name_of(FaultKind kind) { return kFaultNames.at(static_cast<std::size_t>(kind)); }
std::optional<FaultKind> fault_kind_named(std::string_view name) { return named<FaultKind>(kFaultNames, name); }

std::string_view name_of(Finish finish) { return kFinishes.at(static_cast<std::size_t>(finish)); }
std::optional<Finish> finish_named(std::string_view name) { return named<Finish>(kFinishes, name); }

}  // namespace liga
