#pragma once

#include "liga/model/json.hpp"
#include "requests/call.hpp"

// Converts a league's settings to and from a form. The rules page lists them, and the organiser's page edits them.
namespace liga::web {

// Returns the settings in groups. Each setting has its label, its value in words, and what a form needs to edit it.
Json setting_fields(const Call& call, const League& league);

// Returns KEY=VALUE for each setting that the posted form has changed. Throws UsageError for a bad value.
std::vector<std::string> changed_settings(const Call& call, const League& league);

}  // namespace liga::web
