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
constexpr std::array<NamedFormat, 5> kFormats = {
    {{"all", all_play_all}, {"swiss", swiss}, {"groups", knock_out}, {"cup", single_cup}, {"double_cup", double_cup}}};

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names(kFormats.size());
  std::ranges::transform(kFormats, names.begin(), &NamedFormat::name);
  return names;
}

const Format& format_of(const Settings& settings) {
  const auto* found = std::ranges::find(kFormats, settings.word("pairing"), &NamedFormat::name);
  if (found == kFormats.end()) throw DamagedData();
  return found->format();
}

}  // namespace liga::league
