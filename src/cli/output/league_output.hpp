#pragma once

#include "liga/league/standings/cups.hpp"
#include "liga/league/standings/ratings.hpp"
#include "liga/model/verdict.hpp"

// Prints a league's standings and admission's verdicts for a person to read.
namespace liga::cli {

void print_standings(const league::RatedTable& rated);
// Prints a grid with the chance that each row's entrant is truly stronger than each column's.
void print_chances(const league::RatedTable& rated);
// `outcome` is the first sentence, which names the program and says whether it is admitted.
void print_verdict(const Message& outcome, const Verdict& verdict);

void print_bracket(const league::Cup& cup);

}  // namespace liga::cli
