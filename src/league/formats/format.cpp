#include "formats/format.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "liga/core/bytes.hpp"

namespace liga::league {
namespace {

struct NamedFormat {
  std::string_view name;
  const Format& (*format)();
};
constexpr std::array<NamedFormat, 3> kFormats = {{{"all", all_play_all}, {"swiss", swiss}, {"groups", knock_out}}};

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const NamedFormat& each : kFormats) names.emplace_back(each.name);
  return names;
}

const Format& format_of(const Settings& settings) {
  const auto* found = std::ranges::find(kFormats, settings.word("pairing"), &NamedFormat::name);
  if (found == kFormats.end()) throw Damaged();
  return found->format();
}

std::vector<Seating> seated(const std::vector<Seating>& field, const std::vector<std::int64_t>& places) {
  std::vector<Seating> table;
  table.reserve(places.size());
  for (const std::int64_t place : places) table.push_back(field[place]);
  return table;
}

}  // namespace liga::league
