#pragma once

#include "liga/web/publication.hpp"
#include "requests/call.hpp"

namespace liga::web {

// Does what publish() does. The pages are a visitor's, whoever has made the call.
std::int64_t write_publication(const Call& call, const Publication& publication, const PageSink& sink);

// Sends the pages of the league in the path as a zip, for both the API and the pages.
Response published_zip(const Call& call);

}  // namespace liga::web
