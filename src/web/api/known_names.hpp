#pragma once

#include "requests/route.hpp"

// Checks a request to the API against what its route declares, so that a misspelt name is never silently ignored. Both
// functions throw UsageError, with the unknown name and the nearest known one.
namespace liga::web {

// The known parameters are the route's `query`.
void expect_known_parameters(const Route& route, const Call& call);
// The known fields are the properties of the schema that the route `accepts`. A body that is a file is not checked.
void expect_known_fields(const Route& route, const Call& call);

}  // namespace liga::web
