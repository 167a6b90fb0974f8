#include "liga/league/accounts/account_json.hpp"

#include <nlohmann/json.hpp>

namespace liga::league {
namespace {

Json json_of_person(const PersonDetails& person) {
  return {{"name", person.nickname},
          {"real_name", person.real_name},
          {"class", person.school_class},
          {"student_id", person.student_id}};
}

Json json_of_question(const ImportQuestion& question) {
  Json choices = Json::array();
  for (const auto& [value, label] : question.choices) choices.push_back({{"value", value}, {"text", label.text()}});
  return {{"key", question.key},
          {"text", question.text.text()},
          {"choices", std::move(choices)},
          {"answer", question.answer.empty() ? Json() : Json(question.answer)}};
}

}  // namespace

Json json_of_account(const Account& account) {
  return {{"name", account.name},          {"role", name_of(account.role)},    {"real_name", account.real_name},
          {"class", account.school_class}, {"student_id", account.student_id}, {"disabled", account.disabled}};
}

Json json_of_plan(const ListLayout& layout, const ClassList& list, const ImportPlan& plan) {
  Json all = {{"header_row", layout.header_row}};
  for (const char* key : {"columns", "rows", "unread_rows", "absent", "questions"}) all[key] = Json::array();
  for (const ListColumn& column : layout.columns)
    all["columns"].push_back({{"heading", column.heading}, {"use", name_of(column.use)}});
  for (const PlannedRow& row : plan.rows) {
    all["rows"].push_back({{"row", row.row},
                           {"outcome", name_of(row.outcome)},
                           {"before", row.account ? json_of_person(row.before) : Json()},
                           {"after", json_of_person(row.after)},
                           {"team", row.team},
                           {"remarks", text_of(row.remarks())}});
  }
  for (const auto& [row, content] : list.unread) all["unread_rows"].push_back({{"row", row}, {"text", content}});
  for (const PersonDetails& person : plan.absent) all["absent"].push_back(json_of_person(person));
  for (const ImportQuestion& question : plan.questions) all["questions"].push_back(json_of_question(question));
  return all;
}

Json json_of_passwords(const std::vector<IssuedPassword>& issued) {
  Json all = Json::array();
  for (const auto& [account, password] : issued) all.emplace_back(json_of_account(account))["password"] = password;
  return all;
}

}  // namespace liga::league
