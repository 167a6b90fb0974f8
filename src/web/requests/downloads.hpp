#pragma once

#include "requests/call.hpp"

// Sends files. The handlers send those of the league, submission or match in the path, for both the API and the pages.
namespace liga::web {

// Returns the response with a header that tells a browser to save its body as a file of this name.
Response as_attachment(Response response, std::string_view filename);

Response zip_response(const Call& call, const std::vector<File>& files, const std::string& name);

Response league_sources(const Call& call);
Response submitted_file(const Call& call);
// Sends the whole log, or the view from the reader's own seat while the league keeps the log private.
Response match_log(const Call& call);
// These two are about the reader's own bot. `bot` in the query chooses another, which staff may do.
Response match_input(const Call& call);
Response match_standard_error(const Call& call);

}  // namespace liga::web
