#include "profile.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "liga/core/configuration.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"

namespace liga::sandbox {
namespace {

using nlohmann::json;
using Texts = std::vector<std::string>;

constexpr std::array<std::pair<const char*, Treatment>, 5> kTreatments = {{
    {"allow", Treatment::allow},
    {"pretend", Treatment::pretend},
    {"refuse", Treatment::refuse},
    {"forbid", Treatment::forbid},
    {"memory", Treatment::memory},
}};

Texts keys_of(const json& object) {
  Texts keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  return keys;
}

void add_rules(Profile& profile, const json& groups, const std::string& name) {
  if (!groups.contains(name))
    throw UsageError("sandbox.jsonc: " + no_such("group of calls", name, keys_of(groups)).text());
  const json& group = groups.at(name);
  expect_keys(group, {"allow", "pretend", "refuse", "forbid", "memory"}, "sandbox.jsonc, calls " + name);
  for (const auto& [key, treatment] : kTreatments) {
    for (std::string& text : group.value(key, Texts())) profile.rules.push_back({treatment, std::move(text)});
  }
}

Profile profile_from(const std::string& name, const json& entry, const json& groups) {
  const std::string place = "sandbox.jsonc, profile " + name;
  expect_keys(entry, {"root", "show", "proc", "forks", "copy", "calls"}, place);
  const auto root = entry.at("root").get<std::string>();
  if (root != "empty" && root != "own") throw UsageError(place + ": root is \"empty\" or \"own\"");
  Profile profile{name, root == "empty" ? Root::empty : Root::own, entry.value("proc", false),
                  entry.value("forks", false), entry.value("copy", false)};
  for (const std::string& path : entry.value("show", Texts())) profile.shown.emplace_back(path);
  for (const std::string& group : entry.at("calls").get<Texts>()) add_rules(profile, groups, group);
  return profile;
}

std::map<std::string, Profile> read_profiles() {
  const json file = read_configuration("sandbox.jsonc");
  expect_keys(file, {"profiles", "calls"}, "sandbox.jsonc");
  std::map<std::string, Profile> all;
  for (const auto& item : file.at("profiles").items()) {
    try {
      all[item.key()] = profile_from(item.key(), item.value(), file.at("calls"));
    } catch (const json::exception& error) {
      throw UsageError(fmt::format("sandbox.jsonc, profile {}: {}", item.key(), json_error_text(error)));
    }
  }
  return all;
}

}  // namespace

const std::map<std::string, Profile>& profiles() {
  static const std::map<std::string, Profile> all = read_profiles();
  return all;
}

const Profile& profile_named(const std::string& name) {
  if (const auto found = profiles().find(name); found != profiles().end()) return found->second;
  Texts names;
  for (const auto& entry : profiles()) names.push_back(entry.first);
  throw UsageError(no_such("sandbox profile", name, names));
}

}  // namespace liga::sandbox
