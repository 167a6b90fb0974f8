#include "liga/core/spelling.hpp"

#include <algorithm>
#include <numeric>

#include "liga/core/assert.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

std::string_view first_letter(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) ++size;
  return text.substr(0, size);
}

std::string_view after_first_letter(std::string_view text) { return text.substr(first_letter(text).size()); }

// Counts the insertions, deletions, changes and swaps of neighbouring bytes that turn `a` into `b`.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

// Counts the edits from `key` to a choice. For a choice such as "Europe/Warsaw", the last part alone also matches.
std::size_t typing_errors(std::string_view key, std::string_view choice) {
  const std::string other = name_key(choice);
  // The start of a word counts as one error, however much of the word is missing.
  if (key.size() > 1 && other.starts_with(key) && other != key) return 1;
  return std::min(edits_between(key, other), edits_between(key, other.substr(other.rfind('/') + 1)));
}

std::string key_of_typed(std::string_view typed) { return name_key(typed.substr(0, 256)); }

}  // namespace

bool is_within_edits(std::string_view one, std::string_view other, int most) {
  while (!one.empty() && first_letter(one) == first_letter(other)) {
    one = after_first_letter(one);
    other = after_first_letter(other);
  }
  if (one.empty() && other.empty()) return true;
  if (most == 0) return false;
  const std::string_view rest = after_first_letter(one);
  const std::string_view other_rest = after_first_letter(other);
  const bool is_swap = first_letter(rest) == first_letter(other) && first_letter(other_rest) == first_letter(one);
  return is_within_edits(rest, other_rest, most - 1) || is_within_edits(rest, other, most - 1) ||
         is_within_edits(one, other_rest, most - 1) ||
         (is_swap && is_within_edits(after_first_letter(rest), after_first_letter(other_rest), most - 1));
}

std::string nearest(std::string_view typed, const std::vector<std::string>& choices) {
  LIGA_ASSERT(!choices.empty());
  const std::string key = key_of_typed(typed);
  return *std::ranges::min_element(choices, {}, [&key](const std::string& one) { return typing_errors(key, one); });
}

Message did_you_mean(std::string_view what, std::string_view typed, std::string_view meant) {
  return {"missing.nearest", {{"what", std::string(what)}, {"typed", excerpt(typed)}, {"nearest", std::string(meant)}}};
}

Message no_such(std::string_view what, std::string_view typed, const std::vector<std::string>& choices) {
  constexpr std::size_t kMostListed = 12;
  Message message{"missing", {{"what", std::string(what)}, {"typed", excerpt(typed)}}};
  if (choices.empty()) return message;
  const std::string key = key_of_typed(typed);
  const std::string best = nearest(typed, choices);
  if (typing_errors(key, best) <= std::max<std::size_t>(2, (key.size() + 1) / 2))
    return did_you_mean(what, typed, best);
  if (choices.size() <= kMostListed) {
    message.code = "missing.among";
    message.arguments.push_back({"choices", "'" + join(choices, "', '") + "'"});
  }
  return message;
}

}  // namespace liga
