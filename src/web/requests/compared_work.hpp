#pragma once

#include "liga/league/course/copied_work.hpp"
#include "requests/call.hpp"

// Compares the work of the league in the path, for both the API and the pages. It may take seconds.
namespace liga::web {

league::CopiedWork compared_work(const Call& call);
// Returns the pair of the submissions {id} and {other}. Throws HttpError if they are none.
similarity::SimilarPair pair_in_path(const Call& call, const league::CopiedWork& work);

}  // namespace liga::web
