#include "output/account_output.hpp"

#include <fmt/core.h>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "output/terminal.hpp"

namespace liga::cli {
namespace {

std::string columns_text(const league::ListLayout& layout) {
  TextTable table(headings({"column", "heading", "read_as", "example"}));
  for (std::size_t i = 0; i < layout.columns.size(); ++i) {
    const league::ListColumn& column = layout.columns[i];
    if (column.heading.empty() && column.example.empty()) continue;
    table.add({std::to_string(i + 1), excerpt(column.heading, 40), say_word("use", name_of(column.use)),
               excerpt(column.example, 40)});
  }
  return table.text();
}

std::string rows_text(const league::ImportPlan& plan) {
  TextTable table(headings({"row", "outcome", "real_name", "class", "student_id", "nickname", "remarks"}));
  for (const league::PlannedRow& row : plan.rows) {
    table.add({std::to_string(row.row), say_word("outcome", name_of(row.outcome)), row.after.real_name,
               row.after.school_class, row.after.student_id, row.after.nickname,
               replace_all(say_all(row.remarks()), "\n", "; ")});
  }
  return table.text();
}

std::string question_text(const league::ImportQuestion& question) {
  std::string text = "\n" + say(question.text) + '\n';
  for (const league::ImportQuestion::Choice& choice : question.choices) {
    const std::string answer = question.key + '=' + choice.value;
    const bool is_plain =
        ascii_lower(answer).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:=@") == std::string::npos;
    text += fmt::format("  --answer {:<14} {}\n", is_plain ? answer : shell_word(answer), say(choice.label));
  }
  return text;
}

}  // namespace

std::string text_of_plan(const league::ListLayout& layout, const league::ClassList& list,
                         const league::ImportPlan& plan) {
  std::string text = columns_text(layout) + '\n' + rows_text(plan) + '\n';
  for (const auto& [row, content] : list.unread)
    text += say_line("cli.import.unread", {{"row", row}, {"text", content}});
  std::vector<std::string> absent;
  for (const league::PersonDetails& person : plan.absent)
    absent.push_back(person.real_name + " (" + person.nickname + ")");
  if (!absent.empty()) text += say_line("cli.import.absent", {{"names", join(absent, ", ")}});
  text += say(plan.summary()) + '\n';
  for (const league::ImportQuestion& question : plan.questions) {
    if (question.answer.empty()) text += question_text(question);
  }
  return text;
}

}  // namespace liga::cli
