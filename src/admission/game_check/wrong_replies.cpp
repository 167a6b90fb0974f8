#include "game_check/wrong_replies.hpp"

#include <algorithm>
#include <set>

namespace liga::admission {
namespace {

constexpr std::size_t kMostFormsTried = 5;
constexpr std::size_t kHugeReply = 60'000;

// Returns the reply with each run of bytes that `is_in_run` accepts replaced by `with`.
std::string with_runs_replaced(const std::string& reply, int (*is_in_run)(int), const std::string& with) {
  std::string changed;
  bool was_in_run = false;
  for (const unsigned char byte : reply) {
    const bool in_run = is_in_run(byte) != 0;
    if (!in_run) changed += static_cast<char>(byte);
    if (in_run && !was_in_run) changed += with;
    was_in_run = in_run;
  }
  return changed;
}

// Python's int() refuses over 4,300 digits, and refuses "²" although isdigit() accepts it.
std::vector<std::string> wrong_texts(const std::string& proper) {
  const auto with_numbers = [&](const std::string& number) { return with_runs_replaced(proper, std::isdigit, number); };
  return {"",
          "nonsense",
          std::string(kHugeReply, 'x'),
          with_numbers("999"),
          with_numbers("-1"),
          with_numbers("0"),
          with_numbers("99999999999999999999"),
          with_numbers("x"),
          proper.substr(0, proper.rfind(' ')),
          proper.substr(0, std::max<std::size_t>(proper.size(), 1) - 1),
          proper + ' ' + proper,
          " ",
          "-1",
          "99999999999999999999",
          std::string(kHugeReply, '9'),
          with_numbers("²"),
          with_numbers("1.5"),
          with_numbers("nan"),
          with_runs_replaced(proper, std::isalpha, "z"),
          std::string("\0\xff\"\\%s", 6),
          "żółć 😀",
          "null",
          "{}",
          std::string(kHugeReply, '[')};
}

std::vector<Deviation> places_in(const Script& script, std::size_t entrants) {
  std::vector<Deviation> places;
  std::set<std::string> forms;
  for (std::size_t entrant = 0; entrant < std::min<std::size_t>(entrants, 2); ++entrant) {
    places.push_back({entrant, 0});
    const std::size_t count = entrant < script.replies.size() ? script.replies[entrant].size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::string form =
          with_runs_replaced(with_runs_replaced(script.replies[entrant][i], std::isalpha, "a"), std::isdigit, "1");
      const bool is_new = forms.size() < kMostFormsTried && forms.insert(form).second;
      if (i > 0 && (is_new || i == (entrant == 0 ? count - 1 : count / 2))) places.push_back({entrant, i});
    }
  }
  return places;
}

}  // namespace

std::vector<Deviation> wrong_replies_for(const Script& script, std::size_t entrants, bool with_faults) {
  const std::vector<Deviation> places = places_in(script, entrants);
  std::vector<std::vector<std::string>> texts;
  std::vector<Deviation> all;
  for (const Deviation& place : places) {
    const bool is_scripted = place.entrant < script.replies.size() && !script.replies[place.entrant].empty();
    texts.push_back(wrong_texts(is_scripted ? script.replies[place.entrant][place.reply] : "1"));
    if (with_faults) all.insert(all.end(), {place, {place.entrant, place.reply, std::nullopt, true}});
  }
  for (std::size_t kind = 0; kind < texts.front().size(); ++kind) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const auto text = texts[i].begin() + static_cast<std::ptrdiff_t>(kind);
      if (std::find(texts[i].begin(), text, *text) == text) all.push_back({places[i].entrant, places[i].reply, *text});
    }
  }
  return all;
}

}  // namespace liga::admission
