// The staff's routes for class lists, accounts and assistants.

#include <nlohmann/json.hpp>

#include "api/api_routes.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/account_json.hpp"
#include "requests/json_body.hpp"

namespace liga::web {
namespace {

Account person_in_path(const Call& call, league::Right right) {
  for (Account& account : league::all_accounts(call.database)) {
    if (name_key(account.name) == name_key(call.parameters.at("name")) &&
        league::may_over(call.database, *call.account, right, account))
      return std::move(account);
  }
  throw HttpError(404, {"page.no_account"});
}

Response list_class(const Call& call) {
  Json listed = Json::array();
  for (const league::RollEntry& entry :
       league::class_roll(call.database, call.league(), call.query("class").value_or(""), *call.account)) {
    listed.emplace_back(league::json_of_account(entry.account))
        .update({{"entrant", entry.entrant ? Json(entry.entrant->name) : Json()},
                 {"submissions", entry.sent.submissions},
                 {"admitted", entry.sent.admitted}});
  }
  return json_response({{"pupils", listed}});
}

// Reads a parameter such as "7=same,all=new".
std::map<std::string, std::string> pairs_in_query(const Call& call, const std::string& name) {
  const std::string typed = call.query(name).value_or("");
  std::map<std::string, std::string> pairs;
  for (const std::string_view pair : split(typed, ',')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) throw UsageError(Message{"query.not_pairs", {{"name", name}}});
    pairs[std::string(trim(pair.substr(0, equals)))] = trim(pair.substr(equals + 1));
  }
  return pairs;
}

Response import_class(const Call& call) {
  league::ListOptions options{.encoding = call.query("encoding").value_or(std::string(kUtf8)),
                              .header_row = call.query_number("header_row", 0),
                              .usual_class = call.query("class").value_or(""),
                              .skipped_rows = league::row_numbers(call.query("skip_rows").value_or("")),
                              .taken_rows = league::row_numbers(call.query("take_rows").value_or(""))};
  for (const auto& [column, use] : pairs_in_query(call, "columns"))
    options.columns[column] = league::column_use_named(use);
  const league::ImportAnswers answers = pairs_in_query(call, "answers");
  const league::ListLayout layout = league::lay_out_list(read_all(call.request.body.source()), options);
  league::ClassList list = league::read_pupils(layout, options);
  list.league = call.league().id;
  const league::ImportPlan plan = league::plan_import(call.database, list, answers);
  Json result = {{"plan", league::json_of_plan(layout, list, plan)}, {"added", Json::array()}};
  if (call.query_flag("dry_run")) return json_response(result);
  league::apply_import(call.database, list, answers, plan, [&](const std::vector<league::IssuedPassword>& added) {
    result["added"] = league::json_of_passwords(added);
  });
  return json_response(result);
}

Response with_password(const Account& account, const std::string& password) {
  return json_response(league::json_of_passwords({{account, password}}).at(0));
}

Response add_person(const Call& call) {
  const Json fields = json_body(call);
  const Setting roles{.name = "role", .words = {kRoleNames.begin(), kRoleNames.end()}};
  const std::string role = to_string(roles.parse(text_field(fields, "role").value_or("contestant")));
  const league::NewAccount wanted{required_field(fields, "name"),
                                  text_field(fields, "password").value_or(league::first_password()),
                                  text_field(fields, "real_name").value_or(""),
                                  text_field(fields, "class").value_or(""),
                                  static_cast<Account::Role>(std::ranges::find(kRoleNames, role) - kRoleNames.begin()),
                                  text_field(fields, "student_id").value_or("")};
  return with_password(league::add_account(call.database, wanted, league::AccountCreator::organiser), wanted.password);
}

Response edit_person(const Call& call) {
  const Json fields = json_body(call);
  return json_response(league::json_of_account(league::edit_account(
      call.database, person_in_path(call, league::Right::manage_people).name,
      {text_field(fields, "real_name"), text_field(fields, "class"), text_field(fields, "student_id")})));
}

Response reset_password(const Call& call) {
  const Account person = person_in_path(call, league::Right::reset_passwords);
  if (person.id == call.account->id) throw Refusal(Message{"person.self"});
  const std::string password = league::first_password();
  return with_password(league::reset_password(call.database, person.name, password), password);
}

Response list_assistants(const Call& call) {
  const LeagueId id = call.league().id;
  Json names = Json::array();
  for (const Account& account : league::all_accounts(call.database)) {
    if (std::ranges::count(account.assisted, id) != 0) names.push_back(account.name);
  }
  return json_response({{"assistants", names}});
}

template <bool kAssists>
Response set_assisting(const Call& call) {
  league::set_assisting(call.database, person_in_path(call, league::Right::manage_people), call.league().id, kAssists);
  return list_assistants(call);
}

}  // namespace

std::vector<Route> people_routes() {
  using enum league::Right;
  using enum Route::Workload;
  return {
      endpoint("GET /leagues/{league}/class", list_class, "The pupils, with what each has sent",
               {.right = read_work, .returns = "Pupils", .query = {"class"}}),
      endpoint(
          "POST /leagues/{league}/class", import_class, "Import a class list: the file is the body",
          {.right = manage_people,
           .workload = passwords,
           .largest_body = league::kLargestClassList,
           .accepts = "text/csv",
           .returns = "Import",
           .query = {"dry_run", "encoding", "class", "answers", "columns", "header_row", "skip_rows", "take_rows"}}),
      endpoint(
          "POST /people", add_person, "Add an account of any role",
          {.right = manage_people, .workload = passwords, .status = 201, .accepts = "NewPerson", .returns = "Person"}),
      endpoint("POST /people/{name}", edit_person, "Change an account's details",
               {.right = manage_people, .workload = writing, .accepts = "PersonChange", .returns = "Person"}),
      endpoint("POST /people/{name}/password", reset_password,
               "Give someone a new password; an assistant may do so only for its pupils",
               {.right = reset_passwords, .workload = passwords, .returns = "Person"}),
      endpoint("GET /leagues/{league}/assistants", list_assistants, "The league's assistants",
               {.right = manage_people, .returns = "Assistants"}),
      endpoint("POST /leagues/{league}/assistants/{name}", set_assisting<true>, "Let an assistant help with the league",
               {.right = manage_people, .workload = writing, .returns = "Assistants"}),
      endpoint("DELETE /leagues/{league}/assistants/{name}", set_assisting<false>, "Take an assistant off the league",
               {.right = manage_people, .workload = writing, .returns = "Assistants"}),
  };
}

}  // namespace liga::web
