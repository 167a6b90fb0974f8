// The page of one submission, with its verdict, its source and its first matches.
#include <fmt/core.h>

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
#include "pages/common/templates.hpp"
#include "pages/common/words.hpp"
#include "pages/programs/editor.hpp"
#include "requests/downloads.hpp"

namespace liga::web {
namespace {

constexpr std::int64_t kFirstMatches = 8;
// The page of a larger upload only offers it for download, and does not read it.
constexpr std::uint64_t kLargestListed = 4 * kMiB;
constexpr std::uint64_t kLargestQuickToList = 128 * kKiB;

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
    paragraphs.push_back({{"text", sentence_html(text.substr(0, end))},
                          {"output", end == std::string::npos ? "" : text.substr(end + 1)}});
  }
  return paragraphs;
}

Json lines_of(const admission::SourceListing& listing) {
  Json lines = Json::array();
  for (const std::string_view line : split(listing.text, '\n')) lines.push_back({{"code", printable_lines(line)}});
  for (const admission::LineRemark& remark : listing.remarks) {
    if (lines.empty() || remark.line < 1) continue;
    // An unclosed bracket is reported just past the end.
    Json& line = lines[std::min<std::size_t>(remark.line, lines.size()) - 1];
    line["remarks"].push_back({{"text", sentence_html(printable(remark.text))}, {"is_error", remark.is_error}});
    line["marked"] = true;
  }
  return lines;
}

// Adds the listings of the source, and returns what the editor starts from.
Draft add_source(const Call& call, const Submission& submission, Json& data) {
  Draft start{.origin = fmt::format("submission {}", number_of(submission.id)), .try_only = submission.try_only};
  if (!submission.upload) return start;
  data["has_file"] = true;
  if (league::uploaded_file(call.database, submission).size > kLargestListed) return start;
  const admission::Upload upload = league::upload_of(call.database, submission);
  const std::vector<admission::SourceListing> listings =
      admission::listings_of(upload, league::verdict_of(submission), call.locale, call.options.protection);
  for (const admission::SourceListing& listing : listings)
    data["listings"].push_back({{"path", listing.path}, {"lines", lines_of(listing)}});
  // Only a single file in UTF-8 is put in the editor, since a browser would change the bytes of any other encoding.
  if (listings.size() == 1 && listings.front().path == upload.filename && is_utf8(listings.front().text)) {
    start.code = listings.front().text;
    start.filename = upload.filename;
  }
  return start;
}

Response submission_page(const Call& call) {
  const Submission submission = call.submission();
  const Entrant entrant = league::entrant_by_id(call.database, submission.entrant);
  const League league = league::league_by_id(call.database, entrant.league);
  const league::Calendar calendar = call.calendar(league.settings);
  const auto numbers = version_numbers(league::submissions_of(call.database, entrant.id));
  const bool is_own = entrant.belongs_to(call.account->id);
  const bool is_house = entrant.status == Entrant::Status::house;
  const std::string status(name_of(submission.status));
  const auto matches = league::list_matches(
      call.database, {.league = league.id, .entrant = entrant.id, .most = kFirstMatches, .submission = submission.id});

  Json data = submission_row(call, calendar, submission, entrant);
  const Draft start = add_source(call, submission, data);
  if (is_own) data.update(editor_data(call, league, start));
  // An archive or a long file takes too long to list at every change, so its page rests once it has its matches.
  const bool is_quick_to_list = !start.code.empty() && start.code.size() <= kLargestQuickToList;
  const bool awaits_matches = std::ssize(matches) < kFirstMatches &&
                              (is_in_play(submission, entrant) || league::practice_waiting(call.database, entrant) > 0);
  const bool is_out = entrant.status != Entrant::Status::active;
  data.update(
      {{"title", submission.filename + " · " + say(call, "status." + status)},
       {"live", is_quick_to_list || !submission.decided() || submission.status == Submission::Status::set_aside ||
                    awaits_matches},
       {"submission", number_of(submission.id)},
       {"entrant", is_house ? Json() : Json(number_of(entrant.id))},
       {"is_own", is_own},
       {"is_" + status, true},
       {"decided", submission.decided()},
       {"version", numbers.contains(submission.id) ? Json(numbers.at(submission.id)) : Json()},
       {"may_choose", league::may_choose(league, entrant, *call.account) && entrant.current != submission.id},
       {"still_playing",
        entrant.current && !is_out && numbers.contains(*entrant.current) ? Json(numbers.at(*entrant.current)) : Json()},
       {"out", is_house ? "" : out_of_play(call, entrant)},
       {"has_coach", league::has_coach(league)},
       {"explanation", paragraphs_of(call, submission.explanation)},
       {"warnings", paragraphs_of(call, submission.warnings)},
       {"notes", call.may(league::Right::read_work, league.id) ? paragraphs_of(call, submission.notes) : Json::array()},
       {"matches", match_rows(call, calendar, matches)}});
  return render_page(call, "submission", std::move(data), &league);
}

Response choose(const Call& call) {
  league::choose_submission(call.database, *call.account, call.submission());
  return redirect_back(call, "chosen");
}

}  // namespace

std::vector<Page> submission_pages() {
  using enum league::Right;
  return {Page{"/submissions/{id}", use_account, submission_page, choose}.changed_by(take_part),
          download_page("/submissions/{id}/file", use_account, submitted_file)};
}

}  // namespace liga::web
