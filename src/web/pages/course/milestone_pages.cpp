// The organiser's page of a league's milestones, and the staff's page of its marks.

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/league/course/marks.hpp"
#include "liga/league/milestones/milestones.hpp"
#include "liga/league/rounds/troubles.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "pages/pages.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

Response milestones(const Call& call) {
  const League league = call.league();
  const league::Gradebook book = league::gradebook(call.database, league, "");
  const std::vector<league::Trouble> troubles = league::troubles(call.database);
  Json data = {{"title", say(call, "milestones.title")},
               {"at_milestones", true},
               {"live", true},
               {"usual_need", league::kUsualNeed},
               {"house", house_bot_rows(call, call.game(league.game))}};
  data["has_stopped"] = std::ranges::any_of(troubles, [&](const league::Trouble& each) {
    return each.league == league.id && each.what.code == "trouble.attempts";
  });
  for (const Milestone& milestone : league::all_milestones(call.database, league.id)) {
    const Submission bot = league::submission_by_id(call.database, milestone.bot);
    const std::size_t column =
        std::ranges::find(book.milestones, milestone.id, &Milestone::id) - book.milestones.begin();
    const auto has_passed = [&](const league::MarkRow& row) {
      return column < row.passed_on.size() && row.passed_on[column];
    };
    const std::string status(name_of(bot.status));
    data["milestones"].push_back(
        {{"id", number_of(milestone.id)},
         {"name", milestone.name},
         {"need", milestone.need},
         {"bot", milestone.house_bot.empty() ? bot.filename : milestone.house_bot},
         {"is_private", milestone.house_bot.empty()},
         {"submission", number_of(bot.id)},
         {"status", status},
         {"state", bot.status == Submission::Status::admitted ? "" : say(call, "status." + status)},
         {"passed", std::ranges::count_if(book.rows, has_passed)},
         {"people", book.rows.size()}});
  }
  return render_page(call, "milestones", std::move(data), &league);
}

Response add_milestone(const Call& call) {
  const Form::Field* file = call.form.file("file");
  const auto house_bot = call.form.filled("bot");
  if ((file != nullptr) == house_bot.has_value()) throw UsageError(Message{"milestones.one_bot"});
  std::variant<std::string, admission::Upload> bot = house_bot.value_or("");
  if (file != nullptr)
    bot = admission::Upload{file->filename.value_or(""),
                            Content::copy_of(call.request.body.source(file->offset, file->size))};
  league::add_milestone(call.database, call.league(), call.form.text("name"),
                        league::parse_need(call.form.text("need")), bot);
  return redirect_back(call, "saved");
}

Response change_milestone(const Call& call) {
  const auto need = call.form.changed("need");
  league::change_milestone(call.database, call.league(), MilestoneId{call.number_in_form("milestone")},
                           call.form.changed("name"), need ? std::optional(league::parse_need(*need)) : std::nullopt);
  return redirect_back(call, "saved");
}

Response remove_milestone(const Call& call) {
  league::remove_milestone(call.database, call.league(), MilestoneId{call.number_in_form("milestone")});
  return redirect_back(call, "saved");
}

Response retry_attempts(const Call& call) {
  league::retry_work_set_aside(call.database, call.league().id);
  return redirect_back(call, "retried");
}

Response change_milestones(const Call& call) {
  return run_action(
      call,
      {{"add", add_milestone}, {"change", change_milestone}, {"remove", remove_milestone}, {"retry", retry_attempts}});
}

Response marks(const Call& call) {
  const League league = call.league();
  const std::string chosen = call.query("class").value_or("");
  const league::Gradebook book = league::gradebook(call.database, league, chosen);
  Json data = {{"title", say(call, "marks.title")},
               {"at_marks", true},
               {"live", true},
               {"chosen", percent_encode(chosen)},
               {"classes", class_choices(call, league, true)},
               {"open", book.attempts_open == 0 ? "" : say_count(call, "marks.open", book.attempts_open)}};
  for (const Milestone& milestone : book.milestones) data["milestones"].push_back({{"name", milestone.name}});
  for (const league::MarkRow& row : book.rows) {
    Json days = Json::array();
    for (const auto& day : row.passed_on) days.push_back({{"day", day.value_or("")}});
    data["rows"].push_back({{"student_id", row.person.student_id},
                            {"real_name", row.person.real_name},
                            {"name", row.person.name},
                            {"class", row.person.school_class},
                            {"team", row.team()},
                            {"out", row.entrant ? out_of_play(call, *row.entrant) : ""},
                            {"days", std::move(days)},
                            {"place", row.standing ? ordinal(row.standing->rank, call.locale) : "–"}});
  }
  return render_page(call, "marks", std::move(data), &league);
}

Response download_marks(const Call& call) {
  const League league = call.league();
  const std::string chosen = call.query("class").value_or("");
  const std::string csv = league::csv_of(league::gradebook(call.database, league, chosen), call.locale);
  return as_attachment({.type = "text/csv", .body = localised_csv(call, csv)},
                       league.name + " - " + say(call, "marks.title") + (chosen.empty() ? "" : ' ' + chosen) + ".csv");
}

}  // namespace

std::vector<Page> milestone_pages() {
  using enum league::Right;
  return {{"/leagues/{league}/milestones", manage_league, milestones, change_milestones, Route::Workload::building,
           admission::kLargestUpload},
          {"/leagues/{league}/marks", read_work, marks},
          {"/leagues/{league}/marks.csv", read_work, download_marks}};
}

}  // namespace liga::web
