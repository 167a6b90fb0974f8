#include "requests/compared_work.hpp"

namespace liga::web {

league::CopiedWork compared_work(const Call& call) {
  admission::CodeReader reader(call.options.protection);
  return league::copied_work(call.database, call.league(), *call.account, {}, reader);
}

similarity::SimilarPair pair_in_path(const Call& call, const league::CopiedWork& work) {
  for (const similarity::SimilarPair& pair : work.pairs) {
    if (work.entries[pair.first].submission == SubmissionId{call.number_in_path("id")} &&
        work.entries[pair.second].submission == SubmissionId{call.number_in_path("other")})
      return pair;
  }
  throw HttpError(404, {"similar.no_pair"});
}

}  // namespace liga::web
