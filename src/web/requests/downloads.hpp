#pragma once

#include "requests/call.hpp"

// The handlers that send the files of the submission or match in the path. The API and the pages share them.
namespace liga::web {

Response submitted_file(const Call& call);
// Sends the whole log, or the view from the reader's own seat while the league keeps the log private.
Response match_log(const Call& call);
// These two are about the reader's own bot. `bot` in the query chooses another, which an organiser may do.
Response match_input(const Call& call);
Response match_standard_error(const Call& call);

}  // namespace liga::web
