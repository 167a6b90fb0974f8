#include "liga/referee/bot_parameters.hpp"

#include <fmt/core.h>

#include <mutex>

#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga::referee {
namespace {

struct ProgramsWithParameters {
  std::mutex mutex;
  std::map<Bytes32, std::pair<Digest, Parameters>> by_digest;
};

ProgramsWithParameters& programs_with_parameters() {
  static ProgramsWithParameters all;
  return all;
}

}  // namespace

std::uint32_t seed_for(const Key& key, int leg, std::size_t place) {
  const Digest digest = Digest::of(fmt::format("{} bot {} {}", key.hex(), leg, place));
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < sizeof number; ++i) number = number << 8 | digest.bytes[i];
  return 1 + number % kLargestSeed;
}

Digest with_parameters(const Digest& program, const Parameters& parameters) {
  if (parameters.empty()) return program;
  auto [plain, all] = parameters_behind(program).value_or(std::pair(program, Parameters()));
  for (const auto& [name, value] : parameters) all[name] = value;
  std::string text = "parameters " + plain.hex();
  for (const auto& [name, value] : all) {
    put_text(text, name);
    put_text(text, value);
  }
  const Digest digest = Digest::of(text);
  const std::lock_guard lock(programs_with_parameters().mutex);
  programs_with_parameters().by_digest[digest.bytes] = {plain, std::move(all)};
  return digest;
}

std::optional<std::pair<Digest, Parameters>> parameters_behind(const Digest& digest) {
  auto& [mutex, by_digest] = programs_with_parameters();
  const std::lock_guard lock(mutex);
  const auto found = by_digest.find(digest.bytes);
  return found == by_digest.end() ? std::nullopt : std::optional(found->second);
}

void give_parameters(sandbox::Job& job, const Parameters& parameters) {
  for (const auto& [name, value] : parameters) {
    const std::string start = name + '=';
    std::erase_if(job.environment, [&](const std::string& entry) { return entry.starts_with(start); });
    if (name == sandbox::kSeedVariable) {
      job.seed = static_cast<std::uint32_t>(parse_integer(value).value_or(1));
    } else {
      job.environment.push_back(start + value);
    }
  }
}

}  // namespace liga::referee
