#pragma once

#include <map>
#include <optional>
#include <string>

#include "liga/core/hash.hpp"
#include "liga/referee/match/launch.hpp"

// What a bot is given in its environment: the parameters that a user types after it, and a seed. Any thread may call
// these functions.
namespace liga::referee {

using Parameters = std::map<std::string, std::string>;

// Returns the seed of the bot at one place of a fixture, in one leg. The key cannot be found from it.
std::uint32_t seed_for(const SecretKey& key, int leg, std::size_t place);

// Returns a digest that stands for the program with these parameters, in this process alone. They are added to any
// that `program` stands for already.
Digest with_parameters(const Digest& program, const Parameters& parameters);
// Returns what such a digest stands for, or nothing for any other.
std::optional<std::pair<Digest, Parameters>> parameters_behind(const Digest& digest);

// Puts the parameters in the job's environment, in place of any variables of their names.
void give_parameters(sandbox::Job& job, const Parameters& parameters);

}  // namespace liga::referee
