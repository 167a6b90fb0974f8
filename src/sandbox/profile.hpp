#pragma once

#include <map>
#include <string>
#include <vector>

#include "liga/core/files.hpp"
#include "protocol/plan.hpp"

namespace liga::sandbox {

// Says what the filter does with a system call.
enum class CallAction {
  allow,
  pretend,  // the call returns 0 and does nothing
  refuse,   // the call fails with EACCES
  absent,   // the call fails with ENOSYS as an unlisted one does, but is not reported
  forbid,   // the tree is killed, and its StopCause names the call
  memory,   // the tree is killed for asking for more than all its memory
};

struct CallRule {
  CallAction action = CallAction::allow;
  std::string text;  // the call and its conditions, in the form that config/sandbox.jsonc explains
};

// Holds one profile of config/sandbox.jsonc.
struct Profile {
  std::string name;
  Root root = Root::empty;
  bool proc = false;
  bool forks = false;
  bool copy = false;
  std::vector<fs::path> shown;
  std::vector<CallRule> rules;
};

// Returns all profiles, which are read once. Throws UsageError, naming the place, for a mistake in the file.
const std::map<std::string, Profile>& profiles();
const Profile& profile_named(const std::string& name);
// Returns the rules for calls that reach nothing which namespaces would hide.
const std::vector<std::string>& self_contained_calls();

}  // namespace liga::sandbox
