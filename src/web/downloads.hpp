#pragma once

#include "route.hpp"

// What can be fetched of the submission or match in the path, by the API and by a browser alike.
namespace liga::web {

Response submitted_file(const Call& call);
Response match_log(const Call& call);
// Of one's own bot, or for an organiser of the one that `bot` in the query names.
Response match_input(const Call& call);
Response match_standard_error(const Call& call);

}  // namespace liga::web
