#include "submissions/house.hpp"

#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/store/blobs.hpp"
#include "liga/store/submissions.hpp"
#include "submissions/storing.hpp"

namespace liga::league {

Seating house_seating(Database& database, const League& league, std::string_view name) {
  const games::HouseBot& bot = database.games().named(league.game).house_bot(name);
  const std::string full_name = bot.full_name();
  const auto known = store::find_entrant(database, league.id, full_name);
  const EntrantId entrant =
      known ? known->id
            : store::add_entrant(database, {.league = league.id, .name = full_name, .status = Entrant::Status::house});
  const admission::Upload upload = admission::Upload::of(bot);
  const std::vector<Submission> sent = store::submissions_of(database, entrant);
  if (!sent.empty() && sent.back().upload == upload.content.digest() &&
      (!sent.back().decided() || sent.back().status == Submission::Status::admitted)) {
    return {entrant, sent.back().id};
  }
  return {entrant, submit(database, entrant, upload, store::Blob(upload.content.read()), {.try_only = true})};
}

}  // namespace liga::league
