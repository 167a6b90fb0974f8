#include "arguments/arguments.hpp"

#include <algorithm>

#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/model/settings.hpp"

namespace liga::cli {

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? given_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(required(name)) : std::nullopt;
}

std::optional<std::int64_t> Arguments::number(const std::string& name, std::int64_t least, std::int64_t most) const {
  if (!has(name)) return std::nullopt;
  return std::get<std::int64_t>(Setting{.name = name, .least = least, .most = most}.parse(required(name)));
}

std::string Arguments::choice(const std::string& name, const std::vector<std::string>& choices) const {
  std::string typed = text(name).value_or(choices.front());
  if (std::ranges::count(choices, typed) != 0) return typed;
  throw UsageError(Message{
      "cli.argument.choice",
      {{"name", name}, {"choices", one_of(choices)}, {"typed", excerpt(typed)}, {"nearest", nearest(typed, choices)}}});
}

void Arguments::expect_at_most_one(const std::vector<std::string>& names) const {
  std::vector<std::string> given = names;
  std::erase_if(given, [&](const std::string& name) { return !has(name); });
  if (given.size() > 1) throw UsageError(Message{"cli.argument.clash", {{"names", each_of(given)}}});
}

}  // namespace liga::cli
