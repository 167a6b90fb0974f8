#include "liga/referee/bot_parameters.hpp"

#include <fmt/core.h>

#include "digest_registry.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"

namespace liga::referee {
namespace {

DigestRegistry<std::pair<Digest, Parameters>>& programs_with_parameters() {
  static DigestRegistry<std::pair<Digest, Parameters>> all;
  return all;
}

}  // namespace

std::uint32_t seed_for(const SecretKey& key, int leg, std::size_t place) {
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
  return programs_with_parameters().add(text, {plain, std::move(all)});
}

std::optional<std::pair<Digest, Parameters>> parameters_behind(const Digest& digest) {
  return programs_with_parameters().find(digest);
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
