#pragma once

#include "liga/league/accounts/class_import.hpp"

namespace liga::cli {

// Describes a planned import of a class list: how each column was read, what will happen to each row, and the
// questions for the organiser with their possible answers.
std::string text_of_plan(const league::ListLayout& layout, const league::ClassList& list,
                         const league::ImportPlan& plan);

}  // namespace liga::cli
