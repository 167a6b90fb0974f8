#pragma once

#include "page.hpp"

// A league's settings, to read on the rules page and to change on the organiser's.
namespace liga::web {

// In groups, each setting with its label, its value in words, and what a form needs to edit it.
Json setting_fields(const Call& call, const League& league);

// KEY=VALUE for each one that the posted form has changed.
std::vector<std::string> changed_settings(const Call& call, const League& league);

}  // namespace liga::web
