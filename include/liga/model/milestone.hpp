#pragma once

#include <string>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"

namespace liga {

// A copy of the stored row of a bot that a league's entrants are to beat. It is a plain value that any thread may use.
struct Milestone {
  MilestoneId id{};
  LeagueId league{};
  std::string name;
  std::int64_t need = 0;  // the share of wins that passes, in percent
  SubmissionId bot{};
  std::string house_bot;  // the name of the house bot that it is, or empty if the bot is private
  SecretKey secret;       // decides the cards of every attempt, and is never shown
};

}  // namespace liga
