#include "liga/web/publication.hpp"

#include "pages/course/published_pages.hpp"
#include "server/request_handler.hpp"

namespace liga::web {

std::int64_t publish(SiteOptions options, league::Database& database, const Publication& publication,
                     const PageSink& sink) {
  RequestHandler handler(std::move(options));
  return write_publication(handler.call_for({}, database), publication, sink);
}

}  // namespace liga::web
