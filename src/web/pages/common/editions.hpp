#pragma once

#include <string>

#include "requests/call.hpp"

// Lets a page ask cheaply whether it is still right. A page carries the edition that it was made from, and its script
// requests the page again with that edition in the header Liga-Edition.
namespace liga::web {

// Returns the edition of a page that is made now. That of a page which is not live changes only with the session.
std::string page_edition(const Call& call, bool is_live);
// Returns whether a page's script made the request, and not its reader.
bool is_poll(const Call& call);
// Returns whether the request comes from a page that needs no change. It throws as Call::league() does.
bool is_up_to_date(const Call& call);

}  // namespace liga::web
