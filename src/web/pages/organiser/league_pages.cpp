// The organiser's pages of a league's settings, entrants and submissions.

#include "liga/core/text.hpp"
#include "liga/league/entrants/entrant_changes.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "pages/common/forms.hpp"
#include "pages/common/page.hpp"
#include "pages/common/pager.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/setting_fields.hpp"
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kSubmissionsPerPage = 50;

Response settings(const Call& call) {
  const League league = call.league();
  return render_page(call, "settings",
                     {{"title", say(call, "manage.settings")},
                      {"at_settings", true},
                      {"live", true},
                      {"may_delete", league.archived || league::entrants_in(call.database, league.id).empty()},
                      {"groups", setting_fields(call, league)},
                      {"zones", league::zone_names()}},
                     &league);
}

Response save_settings(const Call& call) {
  const League league = call.league();
  const std::vector<std::string> changes = changed_settings(call, league);
  if (const std::int64_t lost = league::ladder_fixtures_lost_by(call.database, league, changes); lost > 0)
    expect_confirmed(call, {"settings.restart", {{"count", lost}}});
  const bool restarted = league::change_league(call.database, league.id, changes).ladder_restarted;
  return redirect_back(call, restarted ? "ladder_restarted" : "saved");
}

Response rename_league(const Call& call) {
  League league = call.league();
  if (const auto name = call.form.changed("league_name"))
    league = league::rename_league(call.database, league.id, *name);
  return redirect(call, path_of(league) + "/settings", "saved");
}

template <bool kArchived>
Response archive_league(const Call& call) {
  league::set_archived(call.database, call.league().id, kArchived);
  return redirect_back(call, "saved");
}

Response delete_league(const Call& call) {
  league::delete_league(call.database, call.league().id);
  return redirect(call, "organiser", "league_deleted");
}

Response change_settings(const Call& call) {
  return run_action(call, {{"", save_settings},
                           {"rename", rename_league},
                           {"archive", archive_league<true>},
                           {"restore", archive_league<false>},
                           {"delete", delete_league}});
}

Response entrants(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "manage.entrants")}, {"at_entrants", true}, {"live", true}};
  for (const Entrant& entrant : league::entrants_in(call.database, league.id)) {
    std::vector<std::string> people;
    for (const AccountId id : entrant.owners())
      people.push_back(league::account_by_id(call.database, id).value_or(Account()).real_name);
    std::erase(people, "");
    data["entrants"].push_back(
        {{"id", number_of(entrant.id)},
         {"name", entrant.name},
         {"real_name", join(people, ", ")},
         {"is_active", entrant.status == Entrant::Status::active},
         {"is_gone", entrant.status == Entrant::Status::withdrawn && league::is_anonymous(call.database, entrant)},
         {"state", say(call, "entrant.status." + std::string(name_of(entrant.status)))}});
  }
  data["house"] = house_bot_rows(call, call.game(league.game));
  return render_page(call, "entrants", std::move(data), &league);
}

template <Entrant::Status kStatus>
Response set_status(const Call& call) {
  league::set_status(call.database, call.entrant(call.league(), call.number_in_form("entrant")).id, kStatus);
  return redirect_back(call, "saved");
}

Response enter_house_bot(const Call& call) {
  league::enter_house_bot(call.database, call.league(), call.form.text("bot"));
  return redirect_back(call, "entered");
}

Response change_entrants(const Call& call) {
  using enum Entrant::Status;
  return run_action(call, {{"disqualify", set_status<disqualified>},
                           {"withdraw", set_status<withdrawn>},
                           {"reinstate", set_status<active>},
                           {"enter", enter_house_bot}});
}

Response submissions(const Call& call) {
  const League league = call.league();
  const league::Calendar calendar = call.calendar(league.settings);
  const auto only = call.query_number("entrant");
  const Pager pager(call, kSubmissionsPerPage);
  std::vector<Submission> found =
      league::newest_submissions(call.database, league.id, only ? std::optional(EntrantId{*only}) : std::nullopt,
                                 SubmissionId{pager.before()}, pager.fetch_count());
  Json data = {{"title", say(call, "manage.submissions")}, {"at_submissions", true}, {"live", true}};
  data["pager"] = pager.cut(found, &Submission::id);
  for (const Submission& each : found) {
    Json& row = data["sent"].emplace_back(
        submission_row(call, calendar, each, league::entrant_by_id(call.database, each.entrant)));
    for (const auto* messages : {&each.notes, &each.warnings}) {
      for (const Message& message : *messages) {
        const std::string text = message.text(call.locale);
        row["remarks"].push_back(sentence_html(text.substr(0, text.find(":\n"))));
      }
    }
  }
  return render_page(call, "submissions", std::move(data), &league);
}

}  // namespace

std::vector<Page> league_pages() {
  using enum league::Right;
  return {{"/leagues/{league}/settings", manage_league, settings, change_settings},
          {"/leagues/{league}/entrants", manage_league, entrants, change_entrants},
          {"/leagues/{league}/submissions", read_work, submissions}};
}

}  // namespace liga::web
