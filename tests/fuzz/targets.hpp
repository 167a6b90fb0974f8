#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace liga::fuzz {

// One parser, and what the program goes on to do with what it accepts.
struct Target {
  // It may refuse the input by throwing Error. Anything else that it throws, or does, is a finding.
  std::function<void(std::string_view input)> run;
  // Inputs that it accepts.
  std::vector<std::string> seeds;
};

using Targets = std::map<std::string, Target>;

Targets game_targets();
Targets judge_targets();
Targets text_targets();

inline Targets all_targets() {
  Targets all = game_targets();
  all.merge(judge_targets());
  all.merge(text_targets());
  return all;
}

}  // namespace liga::fuzz
