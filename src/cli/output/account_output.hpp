#pragma once

#include "command.hpp"
#include "liga/league/accounts/class_import.hpp"
#include "liga/model/json.hpp"

namespace liga::cli {

Json json_of_account(const Account& account);

// Writes first passwords as CSV to the file of --output or to standard output, or as JSON. They are known nowhere else,
// so it throws Refusal rather than replace a file.
void hand_over_passwords(const Arguments& arguments, const std::vector<league::IssuedPassword>& enrolled);

// How each column was read, what becomes of each row, and the questions with the ways to answer them.
std::string text_of_plan(const league::ListLayout& layout, const league::ClassList& list,
                         const league::ImportPlan& plan);
Json json_of_plan(const league::ListLayout& layout, const league::ClassList& list, const league::ImportPlan& plan);

}  // namespace liga::cli
