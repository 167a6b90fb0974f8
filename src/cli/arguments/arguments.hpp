#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace liga::cli {

// The words that were typed for one command, by the name of the parameter. It never changes once the parser has made
// it, so any thread may read it. The accessors that check a value throw UsageError with the range or the nearest
// choice.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> given) : given_(std::move(given)) {}

  [[nodiscard]] bool has(const std::string& name) const { return given_.contains(name); }
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  // Where an option was given several times, this accessor and those below use its last value.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  // Returns the value of a parameter that is known to have been given.
  [[nodiscard]] const std::string& required(const std::string& name) const { return given_.at(name).back(); }
  [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t least,
                                                   std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
  // Returns the choice that was typed, or the first choice if the option was not given.
  [[nodiscard]] std::string choice(const std::string& name, const std::vector<std::string>& choices) const;
  void expect_at_most_one(const std::vector<std::string>& names) const;

 private:
  std::map<std::string, std::vector<std::string>> given_;
};

}  // namespace liga::cli
