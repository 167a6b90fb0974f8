// The pages on which a contestant sends a program, reads its verdict and manages their submissions.
#include <fmt/core.h>

#include <ranges>

#include "liga/admission/listing.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/insights/insights.hpp"
#include "liga/league/ladder/current_program.hpp"
#include "liga/league/ladder/practice.hpp"
#include "liga/league/matches/matches.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "pages/common/page.hpp"
#include "pages/common/rows.hpp"
#include "pages/common/words.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kFirstMatches = 8;
constexpr std::int64_t kListedComparisons = 5;
// The page of a larger upload only offers it for download, and does not read it.
constexpr std::uint64_t kLargestListed = 4 * kMiB;

// Returns the data of the template "editor", which is the form that sends a program.
Json editor_data(const Call& call, const League& league) {
  Json languages = Json::array();
  for (const referee::Language& language : referee::languages()) {
    if (language.extensions.empty() || !language.missing_tool().empty()) continue;
    const std::string filename = "bot" + language.extensions.front();
    languages.push_back({{"name", say(call, "send.language_name", {{"language", language.title}})},
                         {"filename", filename},
                         {"chosen", call.form.text("filename") == filename}});
  }
  return {{"languages", languages},
          {"late", league::is_past_deadline(league, time_now())},
          {"most_bytes", admission::kLargestUpload},
          {"most_mib", admission::kLargestUpload / kMiB}};
}

Response send_form(const Call& call) {
  const League league = call.league();
  Json data = editor_data(call, league);
  data["title"] = say(call, "nav.send");
  for (const Resource& file : games::starters(call.game(league.game))) {
    const std::string filename = fs::path(file.path).filename();
    if (call.query("starter") == filename) data["typed"] = {{"code", file.content}};
  }
  return render_page(call, "send", std::move(data), &league);
}

Response send(const Call& call) {
  const Form::Field* file = call.form.file("file");
  if (file == nullptr && trim(call.form.text("code")).empty()) throw UsageError(Message{"send.nothing"});
  // A browser ends a text area's lines with CR LF.
  const std::string code = replace_all(call.form.text("code"), "\r\n", "\n");
  const league::IncomingFile sent{
      file != nullptr ? file->filename.value_or("") : call.form.filled("filename").value_or("bot"),
      file != nullptr ? call.request.body.source(file->offset, file->size) : source_of(code),
      call.form.has("try_only")};
  const SubmissionId id = league::upload(call.database, *call.account, call.league(), sent, call.options.data);
  return redirect(call, fmt::format("submissions/{}", number_of(id)));
}

// A message's first line is a paragraph. Its later lines, and any indented message after it, are a tool's output.
Json paragraphs_of(const Call& call, const std::vector<Message>& messages) {
  Json paragraphs = Json::array();
  for (const Message& message : messages) {
    const std::string text = printable_lines(message.text(call.locale));
    const bool is_quotation = text.starts_with("  ");
    if (is_quotation && !paragraphs.empty()) {
      auto& output = paragraphs.back()["output"].get_ref<std::string&>();
      output += (output.empty() ? "" : "\n") + text.substr(2);
      continue;
    }
    const std::size_t end = text.find('\n');
    paragraphs.push_back(
        {{"text", text.substr(0, end)}, {"output", end == std::string::npos ? "" : text.substr(end + 1)}});
  }
  return paragraphs;
}

Json lines_of(const admission::Listing& listing) {
  Json lines = Json::array();
  for (const std::string_view line : split(listing.text, '\n')) lines.push_back({{"code", printable_lines(line)}});
  for (const admission::Remark& remark : listing.remarks) {
    if (lines.empty() || remark.line < 1) continue;
    // An unclosed bracket is reported just past the end.
    Json& line = lines[std::min<std::size_t>(remark.line, lines.size()) - 1];
    line["remarks"].push_back({{"text", printable(remark.text)}, {"is_error", remark.is_error}});
    line["marked"] = true;
  }
  return lines;
}

void add_source(const Call& call, const Submission& submission, bool is_own, Json& data) {
  if (!submission.upload) return;
  data["has_file"] = true;
  if (league::uploaded_file(call.database, submission).size > kLargestListed) return;
  const admission::Upload upload = league::upload_of(call.database, submission);
  const std::vector<admission::Listing> listings =
      admission::listings_of(upload, league::verdict_of(submission), call.locale, call.options.protection);
  for (const admission::Listing& listing : listings)
    data["listings"].push_back({{"path", listing.path}, {"lines", lines_of(listing)}});
  // Only a single file in UTF-8 is put in the editor, since a browser would change the bytes of any other encoding.
  if (is_own && listings.size() == 1 && listings.front().path == upload.filename && is_utf8(listings.front().text))
    data.update({{"typed", {{"code", listings.front().text}}}, {"own_name", upload.filename}});
}

Response submission_page(const Call& call) {
  const Submission submission = call.submission();
  const Entrant entrant = league::entrant_by_id(call.database, submission.entrant);
  const League league = league::league_by_id(call.database, entrant.league);
  const league::Calendar calendar = call.calendar(league.settings);
  const auto numbers = version_numbers(league::submissions_of(call.database, entrant.id));
  const bool is_own = entrant.account == call.account->id;
  const std::string status(name_of(submission.status));
  const auto matches = league::list_matches(
      call.database, {.league = league.id, .entrant = entrant.id, .most = kFirstMatches, .submission = submission.id});

  Json data = submission_row(call, calendar, submission, entrant);
  data.update(editor_data(call, league));
  data.update({{"title", submission.filename + " · " + say(call, "status." + status)},
               {"live", !submission.decided() || submission.status == Submission::Status::set_aside ||
                            (numbers.contains(submission.id) && std::ssize(matches) < kFirstMatches)},
               {"submission", number_of(submission.id)},
               {"entrant", number_of(entrant.id)},
               {"is_own", is_own},
               {"is_" + status, true},
               {"decided", submission.decided()},
               {"version", numbers.contains(submission.id) ? Json(numbers.at(submission.id)) : Json()},
               {"may_choose", league::may_choose(league, *call.account)},
               {"has_coach", league::has_coach(league)},
               {"explanation", paragraphs_of(call, submission.explanation)},
               {"warnings", paragraphs_of(call, submission.warnings)},
               {"notes", call.account->organises() ? paragraphs_of(call, submission.notes) : Json::array()},
               {"matches", match_rows(call, calendar, matches)}});
  add_source(call, submission, is_own, data);
  return render_page(call, "submission", std::move(data), &league);
}

Response choose(const Call& call) {
  league::choose_submission(call.database, *call.account, call.submission());
  return redirect_back(call, "chosen");
}

Json opponents_for(const Call& call, const League& league, const Entrant& own) {
  Json opponents = {{"house", house_bot_rows(call, call.game(league.game))}, {"others", Json::array()}};
  for (const Entrant& other : league::entrants_in(call.database, league.id)) {
    if (other.id != own.id && other.current && other.status == Entrant::Status::active)
      opponents["others"].push_back({{"name", other.name}});
  }
  opponents["any_other"] = !opponents["others"].empty();
  return opponents;
}

Response programs(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "nav.programs")}, {"live", true}};
  const auto entrant = league::entrant_of(call.database, *call.account, league.id);
  if (!entrant) return render_page(call, "programs", std::move(data), &league);

  const league::Calendar calendar = call.calendar(league.settings);
  const std::vector<Submission> sent = league::submissions_of(call.database, entrant->id);
  const auto numbers = version_numbers(sent);
  for (const auto& each : std::views::reverse(sent)) {
    Json& row = data["sent"].emplace_back(submission_row(call, calendar, each, *entrant));
    if (!numbers.contains(each.id)) continue;
    row["version"] = numbers.at(each.id);
    data["versions"].emplace_back(row)["is_previous"] = numbers.at(each.id) + 1 == std::ssize(numbers);
  }
  const SeriesId practice = league::present_series(call.database, league.id, Series::Kind::practice).id;
  const auto matches = league::list_matches(call.database, {.league = league.id,
                                                            .series = practice,
                                                            .entrant = entrant->id,
                                                            .order = MatchFilter::Order::newest_first,
                                                            .most = kFirstMatches});
  const std::int64_t waiting = league::practice_waiting(call.database, *entrant);
  data.update({{"entrant", number_of(entrant->id)},
               {"may_compare", numbers.size() > 1},
               {"has_coach", league::has_coach(league)},
               {"late", league::is_past_deadline(league, time_now())},
               {"opponents", opponents_for(call, league, *entrant)},
               {"waiting", waiting == 0 ? "" : say_count(call, "practice.waiting", waiting)},
               {"matches", match_rows(call, calendar, matches)}});
  const std::vector<Comparison> comparisons = league::comparisons_of(call.database, entrant->id);
  for (const Comparison& each : std::views::reverse(comparisons) | std::views::take(kListedComparisons))
    data["comparisons"].push_back(comparison_row(call, calendar, call.game(league.game), each, numbers));
  return render_page(call, "programs", std::move(data), &league);
}

Response practise(const Call& call) {
  league::ask_for_practice(call.database, *call.account, call.league(), SubmissionId{call.number_in_form("submission")},
                           call.form.text("opponent"));
  return redirect_back(call, "practice");
}

Response choose_from_list(const Call& call) {
  const auto submission =
      league::submission_for(call.database, *call.account, SubmissionId{call.number_in_form("submission")});
  if (!submission) throw HttpError(404, {"submission.not_yours"});
  league::choose_submission(call.database, *call.account, *submission);
  return redirect_back(call, "chosen");
}

Response start_comparison(const Call& call) {
  const ComparisonId id =
      league::start_comparison(call.database, *call.account, call.league(), SubmissionId{call.number_in_form("newer")},
                               SubmissionId{call.number_in_form("older")});
  return redirect(call, fmt::format("comparisons/{}", number_of(id)));
}

Response use_programs(const Call& call) {
  return run_action(call, {{"practise", practise}, {"choose", choose_from_list}, {"compare", start_comparison}});
}

}  // namespace

std::vector<Page> program_pages() {
  using enum Route::Access;
  return {
      {"/leagues/{league}/send", account, send_form, send, Route::Workload::upload, admission::kLargestUpload + kMiB},
      {"/leagues/{league}/programs", account, programs, use_programs},
      {"/submissions/{id}", account, submission_page, choose},
      download_page("/submissions/{id}/file", account, submitted_file)};
}

}  // namespace liga::web
