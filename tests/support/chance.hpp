#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>

namespace liga::test {

// Chance for tests, the same on every run.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : engine_(seed) {}

  // From 0 to `count` - 1.
  std::int64_t below(std::int64_t count) { return static_cast<std::int64_t>(engine_() % count); }

  std::string text(std::string_view alphabet, std::int64_t longest) {
    std::string made(below(longest + 1), ' ');
    for (char& byte : made) byte = alphabet[below(std::ssize(alphabet))];
    return made;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace liga::test
