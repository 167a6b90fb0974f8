#pragma once

#include "liga/league/accounts/class_import.hpp"
#include "liga/model/json.hpp"

// The JSON of accounts and imports that the command line and the API share. It has real names, so it is only for staff.
namespace liga::league {

Json json_of_account(const Account& account);
Json json_of_passwords(const std::vector<IssuedPassword>& issued);
Json json_of_plan(const ListLayout& layout, const ClassList& list, const ImportPlan& plan);

}  // namespace liga::league
