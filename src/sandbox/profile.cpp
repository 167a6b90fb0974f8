#include "profile.hpp"

#include <nlohmann/json.hpp>

#include "liga/core/configuration.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spelling.hpp"

namespace liga::sandbox {
namespace {

using nlohmann::json;
using Texts = std::vector<std::string>;

constexpr std::array<std::pair<const char*, CallAction>, 6> kActions = {{
    {"allow", CallAction::allow},
    {"pretend", CallAction::pretend},
    {"refuse", CallAction::refuse},
    {"absent", CallAction::absent},
    {"forbid", CallAction::forbid},
    {"memory", CallAction::memory},
}};

Texts keys_of(const auto& map) {
  Texts keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

void add_rules(Profile& profile, const json& groups, const std::string& name) {
  if (!groups.contains(name))
    throw UsageError(
        at_place(verbatim("sandbox.jsonc"), no_such("group of calls", name, keys_of(groups.get<json::object_t>()))));
  const json& group = groups.at(name);
  expect_keys(group, {"allow", "pretend", "refuse", "absent", "forbid", "memory"}, "sandbox.jsonc, calls " + name);
  for (const auto& [key, action] : kActions) {
    for (std::string& text : group.value(key, Texts())) profile.rules.push_back({action, std::move(text)});
  }
}

Profile profile_from(const std::string& name, const json& entry, const json& groups) {
  const std::string place = "sandbox.jsonc, profile " + name;
  expect_keys(entry, {"root", "show", "proc", "forks", "copy", "calls"}, place);
  const auto root = entry.at("root").get<std::string>();
  if (root != "empty" && root != "own") throw UsageError(Message{"sandbox.root", {{"place", place}}});
  Profile profile{name, root == "empty" ? Root::empty : Root::own, entry.value("proc", false),
                  entry.value("forks", false), entry.value("copy", false)};
  profile.shown = paths_matching(entry.value("show", Texts()));
  for (const std::string& group : entry.at("calls").get<Texts>()) add_rules(profile, groups, group);
  return profile;
}

struct SandboxFile {
  std::map<std::string, Profile> profiles;
  Texts self_contained;
};

Texts all_texts_in(const json& lists) {
  Texts all;
  try {
    for (const json& list : lists) std::ranges::move(list.get<Texts>(), std::back_inserter(all));
  } catch (const json::exception& error) {
    throw UsageError(at_place(verbatim("sandbox.jsonc, self_contained"), verbatim(json_error_text(error))));
  }
  return all;
}

SandboxFile read_sandbox_file() {
  const json file = read_configuration("sandbox.jsonc");
  expect_keys(file, {"profiles", "calls", "self_contained"}, "sandbox.jsonc");
  std::map<std::string, Profile> all;
  for (const auto& item : file.at("profiles").items()) {
    try {
      all[item.key()] = profile_from(item.key(), item.value(), file.at("calls"));
    } catch (const json::exception& error) {
      throw UsageError(
          Message{"sandbox.profile", {{"profile", item.key()}, {"cause", std::string(json_error_text(error))}}});
    }
  }
  return {std::move(all), all_texts_in(file.value("self_contained", json::object()))};
}

const SandboxFile& sandbox_file() {
  static const SandboxFile file = read_sandbox_file();
  return file;
}

}  // namespace

const std::map<std::string, Profile>& profiles() { return sandbox_file().profiles; }

const std::vector<std::string>& self_contained_calls() { return sandbox_file().self_contained; }

const Profile& profile_named(const std::string& name) {
  if (const auto found = profiles().find(name); found != profiles().end()) return found->second;
  throw UsageError(no_such("sandbox profile", name, keys_of(profiles())));
}

}  // namespace liga::sandbox
