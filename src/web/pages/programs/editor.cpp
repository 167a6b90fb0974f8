// The page on which a contestant types and sends a program, and the route that keeps its drafts.
#include "pages/programs/editor.hpp"

#include <fmt/core.h>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/submissions/drafts.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "requests/links.hpp"

namespace liga::web {
namespace {

// A browser ends a text area's lines with CR LF.
Draft draft_in_form(const Call& call) {
  const Form& form = call.form;
  return {.account = call.account->id,
          .league = call.league().id,
          .origin = form.text("origin"),
          .code = replace_all(form.text("code"), "\r\n", "\n"),
          .filename = form.filled("filename").value_or(""),
          .try_only = form.has("try_only"),
          .saved_at = time_now(),
          .writer = form.text("writer")};
}

Json language_options(const Call& call, const std::string& chosen) {
  Json options = Json::array({{{"value", ""}, {"label", say(call, "send.guess")}, {"here", chosen.empty()}}});
  bool is_offered = chosen.empty();
  for (const referee::Language& language : referee::languages()) {
    if (language.extensions.empty() || !language.missing_tool().empty()) continue;
    const std::string filename = "bot" + language.extensions.front();
    options.push_back({{"value", filename},
                       {"label", say(call, "send.language_name", {{"language", language.title}})},
                       {"here", filename == chosen}});
    is_offered = is_offered || filename == chosen;
  }
  if (!is_offered)
    options.push_back({{"value", chosen}, {"label", say(call, "send.same", {{"name", chosen}})}, {"here", true}});
  return options;
}

// Returns what the page's editor starts from: the refused form, a starter, or the origin of the reader's newest draft.
Draft start_of_editor(const Call& call, const League& league) {
  if (call.form.has("code")) return draft_in_form(call);
  for (const auto& file : games::starters(call.game(league.game), call.locale)) {
    const std::string filename = fs::path(file.path).filename();
    if (call.query("starter") == filename)
      return {.origin = filename, .code = std::string(file.content), .filename = filename};
  }
  const auto newest = league::find_draft(call.database, call.account->id, league.id, std::nullopt);
  return {.origin = newest && !call.query("fresh") ? newest->origin : ""};
}

Response send_form(const Call& call) {
  const League league = call.league();
  Json data = editor_data(call, league, start_of_editor(call, league));
  data["title"] = say(call, "nav.send");
  data["has_starters"] = !games::starters(call.game(league.game), call.locale).empty();
  return render_page(call, "send", std::move(data), &league);
}

Response send(const Call& call) {
  const Form::Field* file = call.form.file("file");
  const Draft typed = draft_in_form(call);
  if (file == nullptr && trim(typed.code).empty()) throw UsageError(Message{"send.nothing"});
  const league::IncomingFile sent{
      file != nullptr ? file->filename.value_or("") : call.form.filled("filename").value_or("bot"),
      file != nullptr ? call.request.body.source(file->offset, file->size) : source_of(typed.code), typed.try_only};
  const SubmissionId id = league::upload(call.database, *call.account, call.league(), sent, call.options.data);
  if (file == nullptr) league::discard_draft(call.database, typed, call.form.text("base"));
  return redirect(call, fmt::format("submissions/{}", number_of(id)));
}

Response open_editor(const Call& call) { return redirect(call, path_of(call.league()) + "/send"); }

// Only the editor's script posts here, so a refusal has no form to go back to.
Response keep_draft(const Call& call) {
  Draft draft = draft_in_form(call);
  draft.code = to_utf8(draft.code);
  // The script sends "replace" once the reader has chosen this draft over a newer one.
  const std::string base =
      call.form.has("replace")
          ? league::revision_of(league::find_draft(call.database, draft.account, draft.league, draft.origin))
          : call.form.text("base");
  return {.status = league::save_draft(call.database, draft, base) ? 204 : 409, .type = "text/plain"};
}

}  // namespace

Json editor_data(const Call& call, const League& league, Draft start) {
  auto kept = league::find_draft(call.database, call.account->id, league.id, start.origin);
  // A refused form goes on as the editor that sent it.
  const bool is_refused = call.form.has("code");
  const std::string base = is_refused ? call.form.text("base") : league::revision_of(kept);
  if (kept && (is_refused || call.query("fresh") || kept->code == start.code)) kept.reset();
  const Draft shown = kept ? *kept : std::move(start);
  return {{"code", shown.code},
          {"origin", shown.origin},
          {"base", base},
          {"writer", is_refused ? shown.writer : SecretKey::random().hex()},
          {"try_only", shown.try_only},
          {"languages", language_options(call, shown.filename)},
          {"drafted", kept ? call.calendar(league.settings).say(kept->saved_at, call.locale) : ""},
          {"fresh_path", current_path(call.request, {{"fresh", "1"}})},
          {"late", league::is_past_deadline(league, time_now())},
          {"most_bytes", admission::kLargestUpload},
          {"most_mib", admission::kLargestUpload / kMiB}};
}

std::vector<Page> editor_pages() {
  using enum league::Right;
  using enum Route::Workload;
  return {{"/leagues/{league}/send", take_part, send_form, send, upload, admission::kLargestUpload + kMiB},
          {"/leagues/{league}/draft", take_part, open_editor, keep_draft, writing, 2 * league::kLargestDraft}};
}

}  // namespace liga::web
