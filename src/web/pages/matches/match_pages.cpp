// The page of one match, with its result, chart and replay, and the downloads of its files.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/games/judged/matches.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/matches/diagnosis.hpp"
#include "pages/matches/leg.hpp"
#include "pages/matches/replay.hpp"
#include "pages/matches/viewer.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

int deal_asked_for(const Call& call, const Leg& leg) {
  const std::int64_t asked = parse_integer(call.query("deal").value_or("")).value_or(1);
  return static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(asked, leg.steps()), 1));
}

// The script fetches a block of deals from the page's own path, so that the block's relative links work in the page.
Response block(const Call& call, const Leg& leg) {
  if (!leg.has_log()) throw HttpError(403, {"log.kept_back"});
  const int first = deal_asked_for(call, leg);
  return {.type = "text/html",
          .body = Replay(call, leg).stages({first, std::min(first + Replay::kDealsPerBlock - 1, leg.steps())})};
}

// Returns the replay and the diagnoses. The page is live while the line of a crash is being looked for.
Json from_log(const Call& call, const Leg& leg) {
  const Match& match = leg.stored.match;
  const games::MatchReport report =
      leg.game.log_format(match.rules)->report(match.deals, {names_of(match.result.bots), {1, 0}, leg.viewer});
  Json data = {{"replay", Replay(call, leg).overview(report, deal_asked_for(call, leg))}};
  for (const std::size_t place : leg.private_places) {
    if (report.losses.empty() && !match.result.bots[place].fault) continue;
    Json diagnosis = diagnosis_of(call, leg, report, place);
    if (diagnosis["searching"] == true) data["live"] = true;
    data["diagnoses"].push_back(std::move(diagnosis));
  }
  return data;
}

// An export may show what a seat could not see, so it is only for a reader of the whole log.
std::string export_of(const Leg& leg) {
  const bool has_export = leg.game.judged && !leg.game.judged->manifest.export_extension.empty();
  return has_export && leg.has_log() && !leg.viewer ? games::judged::export_of(leg.game, leg.stored.match) : "";
}

Response download_export(const Call& call) {
  const Leg leg(call, call.match());
  if (leg.stored.pruned) throw HttpError(410, {"match.pruned"});
  if (!leg.has_log() || leg.viewer) throw HttpError(403, {"log.kept_back"});
  std::string text = export_of(leg);
  if (text.empty()) throw HttpError(404, {"match.no_export"});
  return as_attachment(
      {.type = "text/plain", .body = std::move(text)},
      fmt::format("match-{}.{}", call.number_in_path("id"), leg.game.judged->manifest.export_extension));
}

Response match(const Call& call) {
  const Leg leg(call, call.match());
  if (call.query_flag("block")) return block(call, leg);
  const ListedMatch& listed = leg.stored.listed;
  const bool is_pruned = leg.stored.pruned;
  const League league = league::league_by_id(call.database, league::series_by_id(call.database, listed.series).league);
  Json data = {{"title", join(names_of(listed.result.bots), " – ")},
               {"match", number_of(listed.id)},
               {"series", series_title(call, listed.kind, listed.round.value_or(0))},
               {"fixture", listed.result.fixture},
               {"deals", say_count(call, leg.game.sentence_code("count.deals"), listed.result.deals)},
               {"by_turns", leg.game.judged != nullptr},
               {"version", leg.game.id() == league.game ? "" : leg.game.id().short_version()},
               {"viewer", viewer_path(leg.game)},
               {"format", export_of(leg).empty() ? "" : leg.game.judged->manifest.export_extension},
               {"when", call.calendar(league.settings).say(listed.played_at, call.locale)},
               {"unsandboxed", !listed.result.sandboxed()},
               {"landlock", listed.result.confinement == Confinement::landlock},
               {"worker", listed.result.worker},
               {"bots", scoreboard_of(call, leg)},
               {"pruned", is_pruned},
               {"kept_back", !is_pruned && leg.access.extent == league::LogAccess::Extent::none},
               {"own_seat", !is_pruned && leg.viewer},
               {"has_log", leg.has_log()}};
  for (const MatchId id : league::legs_of(call.database, listed.fixture)) {
    const Json link = {{"id", number_of(id)}, {"number", data["legs"].size() + 1}, {"here", id == listed.id}};
    data["legs"].push_back(link);
    if (!is_pruned && id == leg.access.shown_leg) data["shown_leg"] = link;
  }
  for (const std::size_t place : leg.private_places) data["files"].push_back(files_of(leg, place));
  if (leg.has_log() && leg.steps() > 0) data.update(from_log(call, leg));
  return render_page(call, "match", std::move(data), &league);
}

template <auto kFile>
Response download(const Call& call) {
  const std::string& what = call.request.path.back();
  return as_attachment(kFile(call),
                       fmt::format("match-{}-{}.{}", call.number_in_path("id"), what, what == "log" ? "jsonl" : "txt"));
}

}  // namespace

std::vector<Page> match_pages() {
  using enum league::Right;
  return {{"/matches/{id}", look, match},
          download_page("/matches/{id}/log", look, download<match_log>),
          download_page("/matches/{id}/export", look, download_export),
          download_page("/matches/{id}/input", use_account, download<match_input>),
          download_page("/matches/{id}/stderr", use_account, download<match_standard_error>)};
}

}  // namespace liga::web
