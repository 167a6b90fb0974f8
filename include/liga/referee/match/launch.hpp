#pragma once

#include <chrono>

#include "liga/games/restarts.hpp"
#include "liga/sandbox/job.hpp"

namespace liga::referee {

// This is the code of a fault's message if the program ended after system calls that its profile does not list. Its
// arguments include "calls" and "profile".
constexpr const char* kAfterUnlistedCalls = "exit.after_unlisted_calls";

// A program keeps the text of its BotMode in a file of this name, if it has a mode.
constexpr const char* kModeFile = ".mode";

// A bot's seed fits the plain integer of every language.
constexpr std::uint32_t kLargestSeed = 0x7fff'ffff;

// Describes how to start one program and how to judge its resource use. It is a plain value that ProgramCache makes.
struct Launch {
  sandbox::Job job;
  std::chrono::milliseconds allowance{};   // the start-up time that the program's language gets off the clock
  std::vector<std::string> out_of_memory;  // phrases on standard error by which its runtime reports a lack of memory
  std::int64_t memory_mib = 0;             // the limit that a fault quotes, without the language's extra memory
  bool too_large = false;                  // whether the program's global variables alone exceed the limit
  std::string language{};
  games::BotMode mode{};
  bool has_own_seed = false;  // the user has chosen the job's seed, so a match leaves it alone
};

}  // namespace liga::referee
