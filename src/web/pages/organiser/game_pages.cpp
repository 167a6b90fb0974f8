// The organiser's page of games: it adds and removes games with a judge, and shows how a judge has failed.
#include <algorithm>

#include "liga/admission/game_builder.hpp"
#include "liga/admission/game_check.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/definition.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/setup/game_changes.hpp"
#include "pages/common/page.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

constexpr std::size_t kShownOfAFailure = 8 * kKiB;

Json failure_data(const Call& call, const JudgeFailure& failure) {
  const auto end_of = [](std::string_view text) {
    const std::size_t cut = text.size() - std::min(text.size(), kShownOfAFailure);
    return (cut > 0 ? "..." : "") + printable_lines(text.substr(cut));
  };
  return {{"cause", sentence_html(as_sentence(Error(failure.cause), call.locale))},
          {"errors", end_of(failure.standard_error)},
          {"input", end_of(failure.input)}};
}

Json game_row(const Call& call, const games::Game& game, const std::vector<League>& leagues) {
  std::vector<std::string> playing;
  for (const League& each : leagues) {
    if (each.game.name == game.name) playing.push_back(each.name);
  }
  const std::vector<league::GameVersion> versions = league::versions_of_game(call.database, game.name);
  return {{"name", game.name},
          {"label", game.word("title").text(call.locale)},
          {"version", versions.empty() ? "" : game.id().short_version()},
          {"when",
           versions.empty() ? "" : call.calendar(leagues.front().settings).say(versions.front().added_at, call.locale)},
          {"playing", join(playing, ", ")},
          {"has_files", game.judged != nullptr},
          {"may_remove", !versions.empty() && playing.empty()}};
}

Response games_page(const Call& call, Json data) {
  data.update({{"title", say(call, "games.title")},
               {"at_games", true},
               {"most_bytes", admission::kLargestUpload},
               {"most_mib", admission::kLargestUpload / kMiB}});
  const std::vector<League> leagues = league::all_leagues(call.database);
  for (const games::Game* game : league::all_games(call.database)) {
    data["games"].push_back(game_row(call, *game, leagues));
    data["games"].back()["row"] = data["games"].size();
  }
  for (const League& each : leagues) {
    const auto kept = each.archived ? std::nullopt : league::last_judge_failure(call.database, each.id);
    if (!kept) continue;
    data["failures"].push_back({{"name", each.name},
                                {"id", number_of(each.id)},
                                {"path", path_of(each)},
                                {"version", kept->first.short_version()},
                                {"failure", failure_data(call, kept->second)}});
  }
  // The first line of a refusal goes at the top of the page, and the compiler's words need a fixed width.
  const std::size_t end = call.form_error.find('\n');
  if (end == std::string::npos) return render_page(call, "games", std::move(data));
  data["refusal"] = printable_lines(call.form_error.substr(end + 1));
  Call shortened = call;
  shortened.form_error.resize(end);
  return render_page(shortened, "games", std::move(data));
}

Response list_games(const Call& call) { return games_page(call, {{"live", call.form_error.empty()}}); }

// Returns the version that the site has under the name of `game`, or empty text if it has none.
std::string present_version(const Call& call, const games::Game& game) {
  const std::vector<league::GameVersion> versions = league::versions_of_game(call.database, game.name);
  return versions.empty() ? "" : versions.front().id.short_version();
}

Response add(const Call& call, const games::Game& game) {
  using enum league::AddedGame::Kind;
  const league::AddedGame::Kind kind = league::add_game(call.database, game).kind;
  return redirect_back(call, kind == first_version ? "game_added" : kind == new_version ? "game_updated" : "game_same");
}

// A game that has a fault, or that would change a league, is shown first. The catalogue keeps it until it is confirmed.
Response upload_game(const Call& call) {
  const Form::Field* file = call.form.file("file");
  if (file == nullptr) throw UsageError(Message{"games.no_file"});
  const sandbox::Protection protection = call.options.protection;
  const admission::Upload upload{file->filename.value_or(""),
                                 Content::copy_of(call.request.body.source(file->offset, file->size))};
  const games::Game read = admission::read_game(upload, protection);
  const league::AddedGame effect = league::effect_of_adding(call.database, read);
  const games::Game& game = league::ready_to_play(call.options.games, read, protection);
  const referee::ProgramCache programs;
  admission::expect_house_bots_build(programs, protection, game);

  Json offer = {{"name", game.name},
                {"digest", game.judged->version.hex()},
                {"replaces", present_version(call, game)},
                {"findings", Json::array()},
                {"effects", Json::array()}};
  admission::check_game(
      programs, protection, game, {}, admission::CheckDepth::quick, [&](const admission::GameFinding& finding) {
        if (finding.status != admission::GameFinding::Status::failed) return;
        offer["findings"].push_back({{"words", text_of(finding.words, call.locale)},
                                     {"failure", finding.failure ? failure_data(call, *finding.failure) : Json()}});
      });
  for (const league::MovedLeague& moved : effect.leagues) {
    offer["effects"].push_back(
        say(call, "games.effect.ladder", {{"league", moved.name}, {"count", moved.ladder_fixtures}}));
    if (!moved.changed_settings.empty())
      offer["effects"].push_back(say(call, "games.effect.settings",
                                     {{"league", moved.name}, {"settings", join(moved.changed_settings, " ")}}));
    for (const std::int64_t round : moved.open_rounds)
      offer["effects"].push_back(say(call, "games.effect.round", {{"league", moved.name}, {"round", round}}));
  }
  offer["is_faulty"] = !offer["findings"].empty();
  return offer["findings"].empty() && offer["effects"].empty() ? add(call, game) : games_page(call, {{"offer", offer}});
}

Response confirm_game(const Call& call) {
  const auto version = from_hex(call.form.text("version"));
  const games::Game* game = version ? call.options.games.find_version(Digest{*version}) : nullptr;
  if (game == nullptr) throw UsageError(Message{"games.forgotten"});
  if (const std::string present = present_version(call, *game);
      present != call.form.text("replaces") && present != game->id().short_version())
    throw Refusal(Message{"games.overtaken"});
  return add(call, *game);
}

Response remove_game(const Call& call) {
  league::remove_game(call.database, call.form.text("game"));
  return redirect_back(call, "game_removed");
}

Response retry_judge(const Call& call) {
  league::retry_work_set_aside(call.database, LeagueId{call.number_in_form("league")});
  return redirect_back(call, "judge_retried");
}

Response change_games(const Call& call) {
  return run_action(
      call, {{"upload", upload_game}, {"confirm", confirm_game}, {"remove", remove_game}, {"retry", retry_judge}});
}

Response download_game(const Call& call) {
  const auto all = league::all_games(call.database);
  const auto found = std::ranges::find(all, call.parameters.at("game"), &games::Game::name);
  if (found == all.end() || !(*found)->judged) throw HttpError(404, {"page.missing"});
  const games::Game& game = **found;
  std::vector<File> files = game.judged->folder.files;
  for (File& file : files) file.path = game.name + '/' + file.path;
  const admission::Upload packed = admission::Upload::of(game.name, files);
  return as_attachment({.type = "application/x-tar", .body = packed.content.read()}, packed.filename);
}

Response download_judge_input(const Call& call) {
  auto kept = league::last_judge_failure(call.database, call.league().id);
  if (!kept) throw HttpError(404, {"page.missing"});
  return as_attachment({.type = "text/plain", .body = std::move(kept->second.input)}, "judge-input.txt");
}

}  // namespace

std::vector<Page> game_pages() {
  using enum league::Right;
  return {{"/organiser/games", manage_site, list_games, change_games, Route::Workload::building,
           admission::kLargestUpload + kMiB},
          download_page("/organiser/games/{game}", manage_site, download_game),
          download_page("/leagues/{league}/judge-input", manage_site, download_judge_input)};
}

}  // namespace liga::web
