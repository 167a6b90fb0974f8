#include "pages/common/rows.hpp"

#include "liga/core/text.hpp"
#include "liga/league/accounts/class_list.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/standings/cups.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "requests/links.hpp"

namespace liga::web {

Json match_rows(const Call& call, const league::Calendar& calendar, const std::vector<ListedMatch>& matches,
                const std::map<SubmissionId, std::int64_t>& versions) {
  Json rows = Json::array();
  // The matches of one list are of one league.
  const bool by_turns = !matches.empty() && league::series_by_id(call.database, matches.front().series).game_version;
  for (const ListedMatch& match : matches) {
    Json bots = Json::array();
    for (const BotResult& bot : match.result.bots) {
      const auto version = versions.find(match.seats[bots.size()].submission);
      bots.push_back({{"name", bot.name},
                      {"version", version == versions.end() ? Json() : Json(version->second)},
                      {"score", bot.placing.score.text(call.locale)},
                      {"points", points_figure(call, bot.placing.points)},
                      {"won", bot.placing.finish == Finish::win},
                      {"fault", bot.fault ? say(call, "fault." + std::string(name_of(bot.fault->kind))) : ""}});
    }
    rows.push_back({{"id", number_of(match.id)},
                    {"series", series_title(call, match.kind, match.round.value_or(0))},
                    {"leg", match.result.leg},
                    {"when", calendar.say(match.played_at, call.locale)},
                    {"deals", say_count(call, by_turns ? "count.deals.by_turns" : "count.deals", match.result.deals)},
                    {"pair", bots.size() == 2},
                    {"bots", std::move(bots)}});
  }
  return rows;
}

bool is_in_play(const Submission& submission, const Entrant& entrant) {
  return entrant.current == submission.id && entrant.status == Entrant::Status::active;
}

Json submission_row(const Call& call, const league::Calendar& calendar, const Submission& submission,
                    const Entrant& entrant) {
  const std::string status(name_of(submission.status));
  return {{"id", number_of(submission.id)},
          {"filename", submission.filename},
          {"owner", entrant.name},
          {"sender", entrant.is_team ? submission.sender_name : ""},
          {"status", status},
          {"state", say(call, "status." + status)},
          {"when", calendar.say(submission.submitted_at, call.locale)},
          {"current", is_in_play(submission, entrant)}};
}

std::map<SubmissionId, std::int64_t> version_numbers(const std::vector<Submission>& sent) {
  std::map<SubmissionId, std::int64_t> numbers;
  for (const Submission& submission : sent) {
    if (submission.status == Submission::Status::admitted) numbers.emplace(submission.id, std::ssize(numbers) + 1);
  }
  return numbers;
}

Json round_row(const Call& call, const league::Calendar& calendar, const Series& round) {
  const std::string status(name_of(round.status));
  return {{"number", round.number},
          {"status", status},
          {"state", say(call, "round.status." + status)},
          {"when", calendar.say(round.started_at, call.locale)},
          {"played", round.played},
          {"planned", round.planned},
          {"is_cup", league::is_cup(round)},
          {"is_double", league::is_cup(round) && round.settings.word("pairing") == "double_cup"},
          {"has_bracket", league::is_cup(round) && round.planned > 0},
          {"friendly", round.friendly}};
}

Json league_row(const Call& call, const League& league) {
  return {{"name", league.name},
          {"path", path_of(league)},
          {"game", call.game(league.game).word("title").text(call.locale)},
          {"archived", league.archived},
          {"entrants", say_count(call, "count.entrants", std::ssize(league::entrants_in(call.database, league.id)))}};
}

Json house_bot_rows(const Call& call, const games::Game& game, std::string_view chosen) {
  Json rows = Json::array();
  for (const games::HouseBot& bot : game.house_bots)
    rows.push_back({{"name", bot.name},
                    {"style", game.word("bot." + bot.name).text(call.locale)},
                    {"chosen", bot.full_name() == chosen}});
  return rows;
}

Json comparison_row(const Call& call, const league::Calendar& calendar, const games::Game& game,
                    const Comparison& comparison, std::map<SubmissionId, std::int64_t> versions) {
  const int legs = game.table(comparison.settings).legs;
  const std::vector<Message::Argument> pair = {{"newer", versions[comparison.newer]},
                                               {"older", versions[comparison.older]}};
  const std::string status =
      league::found_weaker(comparison, legs) ? "weaker" : replace_all(name_of(comparison.status), " ", "_");
  return {{"id", number_of(comparison.id)},
          {"title", say(call, "comparison.title", pair)},
          {"when", calendar.say(comparison.started_at, call.locale)},
          {"tone", status == "stronger" ? "good"
                   : status == "weaker" ? "bad"
                                        : status},
          {"state", say(call, "comparison." + status)},
          {"meaning", say(call, "comparison." + status + ".meaning", pair)}};
}

Json class_choices(const Call& call, const League& league, bool only_members) {
  Json choices = Json::array();
  for (const std::string& name : league::class_names(call.database)) {
    if (only_members && !league::is_member(league, name)) continue;
    choices.push_back({{"label", name},
                       {"path", current_path(call.request, {{"class", name}})},
                       {"here", league::class_key(name) == league::class_key(call.query("class").value_or(""))}});
  }
  return choices;
}

}  // namespace liga::web
