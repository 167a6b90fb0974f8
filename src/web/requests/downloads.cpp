#include "requests/downloads.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "http/url.hpp"
#include "liga/admission/reading/packing.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/match_log.hpp"
#include "liga/games/replay.hpp"
#include "liga/league/course/source_export.hpp"
#include "liga/league/exports/json.hpp"
#include "liga/league/matches/log_access.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::web {
namespace {

StoredMatch with_log(const Call& call) {
  StoredMatch stored = call.match();
  if (stored.pruned) throw HttpError(410, {"match.pruned"});
  return stored;
}

// Returns the place in the match of the bot whose files are wanted. An entrant has two places when it practises against
// another version of itself, so its owner may name one too.
std::size_t place_in(const Call& call, const StoredMatch& stored) {
  league::expect_own_files_open(call.database, *call.account, stored.listed);
  const auto named = call.query_number("bot", 0, std::ssize(stored.listed.seats) - 1);
  if (named &&
      league::may_see_private(league::entrant_by_id(call.database, stored.listed.seats[*named].entrant), call.account))
    return *named;
  if (const auto own = league::own_place(call.database, *call.account, stored.listed); own && !named) return *own;
  const bool is_staff =
      call.may(league::Right::read_work, league::series_by_id(call.database, stored.listed.series).league);
  throw is_staff ? HttpError(400, {"match.which_bot"}) : HttpError(403, {"match.not_owner"});
}

}  // namespace

Response as_attachment(Response response, std::string_view filename) {
  const std::string name = percent_encode(to_utf8(filename));
  response.headers.emplace("Content-Disposition", fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}",
                                                              replace_all(name, "%", "_"), name));
  return response;
}

Response zip_response(const Call& call, const std::vector<File>& files, const std::string& name) {
  const Content zip = admission::pack(files, admission::ArchiveFormat::zip).value_or(Content());
  Response response{.type = "application/zip"};
  call.budget.fill(response, "zip " + zip.digest().hex(), zip.source());
  return as_attachment(std::move(response), name + ".zip");
}

Response league_sources(const Call& call) {
  const League league = call.league();
  const league::ExportedVersions versions =
      call.query_flag("all_versions") ? league::ExportedVersions::all : league::ExportedVersions::current;
  admission::CodeReader reader(call.options.protection);
  return zip_response(call, league::exported_sources(call.database, league.id, versions, reader), league.name);
}

Response submitted_file(const Call& call) {
  const Submission submission = call.submission();
  const ByteSource content = league::uploaded_file(call.database, submission);
  Response response{.type = "application/octet-stream"};
  call.budget.fill(response, "upload " + submission.upload.value_or(Digest()).hex(), content);
  return as_attachment(std::move(response), submission.filename);
}

Response match_log(const Call& call) {
  const StoredMatch stored = with_log(call);
  Response response{.type = "application/x-ndjson"};
  if (league::access_to(call.database, call.account, stored.listed).extent != league::LogAccess::Extent::whole) {
    response.body = league::own_view_of(call.database, call.account, stored);
    return response;
  }
  const auto write = [&](const ByteSink& sink) {
    games::write_single_log(call.game(stored.match.game), stored.match, sink);
  };
  // The result is part of the identity, since the entrants in it can be renamed.
  call.budget.fill(response, "log " + dump(league::json_of(stored.listed)), {.copy_to = write});
  return response;
}

Response match_input(const Call& call) {
  const StoredMatch stored = with_log(call);
  const Match& match = stored.match;
  return {.type = "text/plain",
          .body = games::input_of(call.game(match.game), match, place_in(call, stored),
                                  call.query_number("seat", 0, games::kMostSeats - 1))};
}

Response match_standard_error(const Call& call) {
  const StoredMatch stored = with_log(call);
  return {.type = "text/plain", .body = stored.match.standard_error[place_in(call, stored)]};
}

}  // namespace liga::web
