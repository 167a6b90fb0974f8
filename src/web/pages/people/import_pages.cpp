// The page that previews and applies the import of a class list. The list is carried in a hidden field of the form, so
// nothing is stored until the plan is applied.

#include <algorithm>

#include "http/url.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/class_import.hpp"
#include "pages/common/page.hpp"
#include "pages/common/words.hpp"
#include "pages/people/slips.hpp"

namespace liga::web {
namespace {

using league::ImportPlan;
using league::ImportQuestion;

// These limits keep the preview's form within the size and the number of fields that Form::parse accepts.
constexpr std::size_t kLargestCarriedList = 3 * kMiB;
constexpr std::size_t kMostColumnsShown = 60;
constexpr std::size_t kMostQuestionsShown = 100;

constexpr std::array<std::string_view, 10> kEncodings = {"UTF-8",        "windows-1250", "ISO-8859-2",   "CP852",
                                                         "windows-1252", "windows-1251", "windows-1257", "MACINTOSH",
                                                         "GB18030",      "UTF-16"};

// The list and the organiser's choices, from either the upload form or the preview's form.
struct ImportForm {
  std::string bytes;
  bool is_pasted = false;
  league::ListOptions options;
  league::ImportAnswers answers;
};

Pairs pairs_in_form(std::string_view text) {
  auto pairs = read_pairs(text);
  if (!pairs) throw UsageError(Message{"form.malformed"});
  return std::move(*pairs);
}

ImportForm list_in_form(const Form& form) {
  if (const Form::Field* file = form.file("file")) return {file->value};
  if (form.filled("list")) return {form.text("list"), true};
  if (!form.filled("carried")) throw UsageError(Message{"class.nothing"});
  return {pairs_in_form("list=" + form.text("carried")).front().second, form.has("pasted")};
}

void read_choices(const Form& form, ImportForm& sent) {
  league::ListOptions& options = sent.options;
  if (const auto encoding = form.filled("encoding")) options.encoding = *encoding;
  if (const auto typed = form.filled("header_row")) {
    options.header_row = parse_integer(trim(*typed));
    if (!options.header_row) throw UsageError(Message{"class_list.rows", {{"typed", excerpt(*typed)}}});
  }
  options.usual_class = form.text("class");
  options.skipped_rows = league::row_numbers(form.text("skip_rows"));
  options.taken_rows = league::row_numbers(form.text("take_rows"));
  for (const auto& [name, field] : form.fields()) {
    if (name.starts_with("column.") && !field.value.empty())
      options.columns[name.substr(name.find('.') + 1)] = league::column_use_named(field.value);
    // A field whose name starts with "answer" holds URL-encoded pairs of a question's key and its answer.
    if (!name.starts_with("answer")) continue;
    for (auto& [key, answer] : pairs_in_form(field.value)) {
      if (!answer.empty()) sent.answers[key] = std::move(answer);
    }
  }
}

std::string pair_of_answer(const std::string& key, const std::string& answer) {
  return percent_encode(key) + '=' + percent_encode(answer);
}

Json column_fields(const Call& call, const league::ListLayout& layout, const league::ListOptions& options) {
  const auto label_of = [&](std::string_view use) { return say(call, "column_use." + std::string(use)); };
  Json fields = Json::array();
  for (std::size_t i = 0; i < layout.columns.size() && fields.size() < kMostColumnsShown; ++i) {
    const league::ListColumn& column = layout.columns[i];
    if (column.heading.empty() && column.example.empty()) continue;
    // A use that was guessed from the heading has an empty value, so it is guessed again if the encoding changes.
    const bool is_chosen = options.columns.contains(std::to_string(i + 1));
    Json uses = Json::array();
    for (const std::string_view use : league::kColumnUses) {
      const bool is_in_force = use == name_of(column.use);
      uses.push_back(
          {{"value", is_in_force && !is_chosen ? "" : use}, {"label", label_of(use)}, {"here", is_in_force}});
    }
    fields.push_back({{"number", i + 1},
                      {"heading", excerpt(column.heading, 60)},
                      {"example", excerpt(column.example, 60)},
                      {"uses", std::move(uses)}});
  }
  return fields;
}

// If not all the questions fit, the unanswered ones come first. One hidden field carries the answers to those left out.
void add_questions(const Call& call, std::vector<ImportQuestion> questions, Json& data) {
  if (questions.size() > kMostQuestionsShown)
    std::ranges::stable_partition(questions, [](const ImportQuestion& question) { return question.answer.empty(); });
  std::vector<std::string> carried;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const ImportQuestion& question = questions[i];
    if (i >= kMostQuestionsShown) {
      if (!question.answer.empty()) carried.push_back(pair_of_answer(question.key, question.answer));
      continue;
    }
    Json choices = Json::array();
    for (const auto& [value, label] : question.choices) {
      choices.push_back({{"value", pair_of_answer(question.key, value)},
                         {"label", label.text(call.locale)},
                         {"here", value == question.answer}});
    }
    data["questions"].push_back({{"number", i}, {"text", question.text.text(call.locale)}, {"choices", choices}});
  }
  data["many_questions"] = questions.size() > 1;
  data["more_questions"] = questions.size() > kMostQuestionsShown;
  data["carried_answers"] = join(carried, "&");
}

void add_plan(const Call& call, const league::ClassList& list, const ImportPlan& plan, Json& data) {
  data["fingerprint"] = plan.fingerprint;
  data["summary"] = plan.summary().text(call.locale);
  for (const league::PlannedRow& row : plan.rows) {
    std::vector<std::string> remarks;
    for (const Message& remark : row.remarks()) remarks.push_back(remark.text(call.locale));
    const std::string outcome(name_of(row.outcome));
    data["rows"].push_back({{"row", row.row},
                            {"outcome", outcome},
                            {"state", say(call, "import.outcome." + outcome)},
                            {"real_name", row.after.real_name},
                            {"class", row.after.school_class},
                            {"student_id", row.after.student_id},
                            {"nickname", row.after.nickname},
                            {"remarks", join(remarks, "; ")}});
  }
  for (const auto& [row, text] : list.unread) data["unread"].push_back({{"row", row}, {"text", text}});
  std::vector<std::string> absent;
  for (const league::PersonDetails& person : plan.absent)
    absent.push_back(person.real_name + " (" + person.nickname + ")");
  data["absent"] = join(absent, ", ");
  add_questions(call, plan.questions, data);
}

// The answers are used only if the plan, and so its questions, are still those that the organiser was shown.
ImportPlan plan_for_preview(const Call& call, const league::ClassList& list, const league::ImportAnswers& answers) {
  ImportPlan plan = league::plan_import(call.database, list);
  if (answers.empty() || plan.fingerprint != call.form.text("fingerprint")) return plan;
  try {
    return league::plan_import(call.database, list, answers);
  } catch (const Refusal&) {
    // The refused answers are shown as they were given, so that the wrong one can be changed.
    if (call.form_error.empty()) throw;
    for (ImportQuestion& question : plan.questions) {
      if (answers.contains(question.key)) question.answer = answers.at(question.key);
    }
    return plan;
  }
}

// If the list cannot be read, the first call throws. The page is then shown again with the reason, and with as many of
// the choices as could be worked out, so that the organiser can correct them.
Response import_preview(const Call& call) {
  const League league = call.league();
  Json data = {{"title", say(call, "class.import")}};
  const bool has_list = call.form.file("file") != nullptr || call.form.filled("list") || call.form.filled("carried");
  ImportForm sent = has_list ? list_in_form(call.form) : ImportForm();
  const std::string carried = percent_encode(sent.bytes);
  if (carried.empty() || carried.size() > kLargestCarriedList)
    return render_page(call, "import", std::move(data), &league);
  data["carried"] = carried;
  data["pasted"] = sent.is_pasted;
  for (const char* field : {"class", "header_row", "skip_rows", "take_rows"})
    data["typed"][field] = call.form.text(field);
  for (const std::string_view encoding : kEncodings) {
    data["encodings"].push_back({{"value", encoding},
                                 {"label", say(call, "encoding." + std::string(encoding))},
                                 {"here", encoding == call.form.text("encoding")}});
  }
  try {
    read_choices(call.form, sent);
    const league::ListLayout layout = league::lay_out_list(sent.bytes, sent.options);
    data["columns"] = column_fields(call, layout, sent.options);
    data["found_header"] = layout.header_row;
    league::ClassList list = league::read_pupils(layout, sent.options);
    list.league = league.id;
    add_plan(call, list, plan_for_preview(call, list, sent.answers), data);
  } catch (const DecodingError& error) {
    if (call.form_error.empty()) throw Refusal(Message{"import.choose_encoding", {{"line", error.line}}});
  } catch (const Error&) {
    if (call.form_error.empty()) throw;
  }
  return render_page(call, "import", std::move(data), &league);
}

Response preview_import(const Call& call) {
  const std::string bytes = list_in_form(call.form).bytes;
  if (bytes.empty()) throw Refusal(Message{"class_list.empty"});
  if (percent_encode(bytes).size() > kLargestCarriedList) throw Refusal(Message{"import.too_large"});
  return import_preview(call);
}

Response apply_import(const Call& call) {
  ImportForm sent = list_in_form(call.form);
  read_choices(call.form, sent);
  league::ClassList list = league::read_pupils(league::lay_out_list(sent.bytes, sent.options), sent.options);
  list.league = call.league().id;
  if (league::plan_import(call.database, list).fingerprint != call.form.text("fingerprint"))
    throw Refusal(Message{"import.look_again"});
  IssuedSlips::Passwords added;
  league::apply_import(call.database, list, sent.answers, league::plan_import(call.database, list, sent.answers),
                       [&](const IssuedSlips::Passwords& enrolled) { added = enrolled; });
  return redirect_to_slips(call, std::move(added), path_of(call.league()) + "/class", "imported");
}

Response change_import(const Call& call) {
  return run_action(call, {{"", preview_import}, {"preview", preview_import}, {"apply", apply_import}});
}

}  // namespace

std::vector<Page> import_pages() {
  return {{"/leagues/{league}/class/import", league::Right::manage_people, import_preview, change_import,
           Route::Workload::passwords, league::kLargestClassList}};
}

}  // namespace liga::web
