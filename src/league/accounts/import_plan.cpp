// Turns the matches of a class list's rows into questions, and the answers into a plan.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "accounts/import_teams.hpp"
#include "accounts/matching.hpp"
#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/class_import.hpp"
#include "liga/league/accounts/people.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/store/accounts.hpp"

namespace liga::league {
namespace {

using Outcome = PlannedRow::Outcome;
using Doubt = RowMatch::Doubt;

constexpr std::array<std::string_view, 5> kOutcomes = {"new", "changed", "same", "skipped", "undecided"};

void expect_each_once(const ClassList& list, std::string PersonDetails::*field, std::string (*key_of)(std::string_view),
                      const char* code) {
  std::map<std::string, std::int64_t> rows;
  for (const ListedPupil& pupil : list.pupils) {
    const std::string& value = pupil.person.*field;
    if (value.empty()) continue;
    if (const auto [first, is_first] = rows.emplace(key_of(value), pupil.row); !is_first)
      throw Refusal(Message{code, {{"first", first->second}, {"second", pupil.row}, {"value", value}}});
  }
}

void expect_sound_list(const ClassList& list) {
  expect_each_once(list, &PersonDetails::student_id, student_id_key, "import.id_twice");
  expect_each_once(list, &PersonDetails::nickname, name_key, "import.nickname_twice");
  for (const ListedPupil& pupil : list.pupils) {
    if (name_key(pupil.person.nickname).starts_with(games::kHousePrefix))
      throw Refusal(Message{"class_list.row", {{"row", pupil.row}}}, Refusal(Message{"name.house"}));
  }
}

// Writes a person as "Ala Kot, 3b, 1024, Sowa".
std::string description_of(const PersonDetails& person) {
  std::vector<std::string> parts = {person.real_name, person.school_class, person.student_id, person.nickname};
  std::erase(parts, "");
  return join(parts, ", ");
}

// Takes each fact that the list gives, except the nickname, which is settled later.
PersonDetails updated_by(PersonDetails person, const PersonDetails& listed) {
  person.real_name = listed.real_name;
  if (!listed.school_class.empty() && class_key(listed.school_class) != class_key(person.school_class))
    person.school_class = listed.school_class;
  if (!listed.student_id.empty() && student_id_key(listed.student_id) != student_id_key(person.student_id))
    person.student_id = listed.student_id;
  return person;
}

class ImportPlanner {
 public:
  ImportPlanner(Database& database, const ClassList& list, const ImportAnswers& answers)
      : pupils_(list.pupils), answers_(answers) {
    for (const Account& account : store::accounts(database)) {
      taken_.insert(name_key(account.name));
      for (const std::string_view key : split(account.former_names, '\t')) former_.emplace(key, account.id);
      if (account.is_staff()) continue;
      ids_.push_back(account.id);
      known_.push_back({account.real_name, account.school_class, account.student_id, account.name});
    }
    for (const League& league : store::leagues(database))
      for (const Entrant& entrant : store::entrants(database, league.id)) taken_.insert(name_key(entrant.name));
    for (const std::string& name : unowned_entrants(database))
      unowned_.emplace(person_key(without_accents(name)), name);
    matches_ = match_rows(pupils_, known_);
  }

  ImportPlan plan() && {
    for (std::size_t i = 0; i < pupils_.size(); ++i) {
      if (matches_[i].doubt == Doubt::moved) moved_[key_of_move(i)].push_back(i);
    }
    for (std::size_t i = 0; i < pupils_.size(); ++i) plan_.rows.push_back(plan_row(i));
    expect_one_row_each();
    settle_nicknames();
    find_absent();
    plan_.fingerprint = fingerprint();
    return std::move(plan_);
  }

 private:
  // Someone whom a row may mean: the person at a place of `known_`, or else an entrant with no account.
  struct Candidate {
    std::string name;
    std::optional<std::size_t> person;
  };

  [[nodiscard]] std::vector<Candidate> candidates_of(std::size_t i) const {
    std::vector<Candidate> found;
    for (const std::size_t person : matches_[i].candidates) found.push_back({known_[person].nickname, person});
    if (matches_[i].certain || matches_[i].doubt == Doubt::id || matches_[i].doubt == Doubt::moved) return found;
    const PersonDetails& listed = pupils_[i].person;
    for (const std::string& key :
         std::set{person_key(without_accents(listed.nickname)), person_key(without_accents(listed.real_name))}) {
      const auto [first, last] = unowned_.equal_range(key);
      for (auto entry = first; entry != last; ++entry) found.push_back({entry->second});
    }
    return found;
  }

  [[nodiscard]] std::string key_of_move(std::size_t i) const {
    return class_key(known_[matches_[i].candidates[0]].school_class) + ':' + class_key(pupils_[i].person.school_class);
  }

  [[nodiscard]] ImportQuestion question_about_row(std::size_t i, const std::vector<Candidate>& candidates) const {
    const bool is_about_id = matches_[i].doubt == Doubt::id;
    const char* code = is_about_id ? "import.ask.id" : candidates.empty() ? "import.ask.remark" : "import.ask.who";
    ImportQuestion question{std::to_string(pupils_[i].row),
                            {code, {{"row", pupils_[i].row}, {"pupil", description_of(pupils_[i].person)}}}};
    for (const Candidate& candidate : candidates) {
      question.choices.push_back(
          {candidates.size() == 1 ? "same" : "@" + candidate.name,
           candidate.person ? Message{"import.choice.account", {{"who", description_of(known_[*candidate.person])}}}
                            : Message{"import.choice.entrant", {{"who", candidate.name}}}});
    }
    if (!is_about_id) question.choices.push_back({"new", {"import.choice.new"}});
    question.choices.push_back({"skip", {"import.choice.skip"}});
    return question;
  }

  [[nodiscard]] ImportQuestion question_about_class(std::size_t i) const {
    const auto shown = [](const std::string& name) { return name.empty() ? "–" : name; };
    const std::string key = key_of_move(i);
    return {
        key,
        {"import.ask.moved",
         {{"count", std::ssize(moved_.at(key))},
          {"from", shown(known_[matches_[i].candidates[0]].school_class)},
          {"to", shown(pupils_[i].person.school_class)},
          {"example", pupils_[i].person.real_name}}},
        {{"same", {"import.choice.moved"}}, {"new", {"import.choice.all_new"}}, {"skip", {"import.choice.all_skip"}}}};
  }

  // Returns the question with its answer, if it has one. The answer "same" would give one pupil's account to another if
  // it were wrong, so where the names differ it must be given for the row itself.
  [[nodiscard]] ImportQuestion answered(ImportQuestion question, bool do_names_differ = false) const {
    std::vector<std::string> values(question.choices.size());
    std::ranges::transform(question.choices, values.begin(), &ImportQuestion::Choice::value);
    const auto offers = [&](const std::string& value) { return std::ranges::count(values, value) != 0; };
    if (const auto own = answers_.find(question.key); own != answers_.end()) {
      if (!offers(own->second))
        throw UsageError(
            Message{"import.no_such_answer",
                    {{"key", question.key}, {"answer", excerpt(own->second)}, {"choices", join(values, ", ")}}});
      question.answer = own->second;
    } else if (const auto all = answers_.find(std::string(kAllQuestions));
               all != answers_.end() && offers(all->second) && !(do_names_differ && all->second == "same")) {
      question.answer = all->second;
    }
    return question;
  }

  // Puts the row's question in the plan, and gives the answer to it.
  std::string ask_about(std::size_t i, const std::vector<Candidate>& candidates) {
    const Doubt doubt = matches_[i].doubt;
    ImportQuestion own = answered(question_about_row(i, candidates), doubt == Doubt::id || doubt == Doubt::unlike);
    if (doubt != Doubt::moved || moved_.at(key_of_move(i)).size() == 1)
      return plan_.questions.emplace_back(std::move(own)).answer;
    const ImportQuestion shared = answered(question_about_class(i));
    if (moved_.at(shared.key).front() == i) plan_.questions.push_back(shared);
    return answers_.contains(own.key) ? own.answer : shared.answer;
  }

  [[nodiscard]] PlannedRow row_for_account(std::size_t i, std::size_t person) const {
    return {pupils_[i].row, Outcome::same, ids_[person], known_[person], updated_by(known_[person], pupils_[i].person)};
  }

  PlannedRow plan_row(std::size_t i) {
    if (const auto person = matches_[i].certain) return row_for_account(i, *person);
    PlannedRow row{.row = pupils_[i].row, .outcome = Outcome::added, .after = pupils_[i].person};
    const std::vector<Candidate> candidates = candidates_of(i);
    if (candidates.empty() && !pupils_[i].may_be_remark) return row;
    const std::string answer = ask_about(i, candidates);
    if (answer.empty()) row.outcome = Outcome::undecided;
    if (answer == "skip") row.outcome = Outcome::skipped;
    for (const Candidate& candidate : candidates) {
      if (answer != "same" && answer != "@" + candidate.name) continue;
      if (candidate.person) return row_for_account(i, *candidate.person);
      row.entrant = candidate.name;
    }
    return row;
  }

  void expect_one_row_each() const {
    std::map<std::string, std::int64_t> rows;
    for (const PlannedRow& row : plan_.rows) {
      const std::string& name = row.account ? row.before.nickname : row.entrant;
      if (name.empty()) continue;
      if (const auto [first, is_first] = rows.emplace(name, row.row); !is_first)
        throw Refusal(
            Message{"import.account_twice", {{"first", first->second}, {"second", row.row}, {"value", name}}});
    }
  }

  // Returns the nickname that a row asks for. An old list does not undo a renaming, so a former nickname counts as
  // none.
  [[nodiscard]] std::string wanted_nickname(std::size_t i) const {
    const std::string& listed = pupils_[i].person.nickname;
    const auto account = plan_.rows[i].account;
    return account && former_.contains({name_key(listed), *account}) ? "" : listed;
  }

  // Gives pupils who have accounts the nicknames that the list asks for, where those are free. Returns whether it gave
  // any.
  bool rename_known() {
    bool any = false;
    for (std::size_t i = 0; i < pupils_.size(); ++i) {
      PlannedRow& row = plan_.rows[i];
      const std::string wanted = wanted_nickname(i);
      if (!row.account || wanted.empty() || !taken_.insert(name_key(wanted)).second) continue;
      taken_.erase(name_key(std::exchange(row.after.nickname, wanted)));
      any = true;
    }
    return any;
  }

  // Nicknames are public, so one that is made up says nothing of the real name.
  std::string make_up_nickname() {
    std::string name;
    while (name.empty() || !taken_.insert(name).second) name = fmt::format("player{}", ++made_up_);
    return name;
  }

  void settle_nicknames() {
    // One renaming may free the nickname that another needs.
    while (rename_known()) continue;
    for (PlannedRow& row : plan_.rows) {
      if (row.outcome != Outcome::added || row.after.nickname.empty()) continue;
      const std::string key = name_key(row.after.nickname);
      if (key != name_key(row.entrant) && !taken_.insert(key).second) row.after.nickname.clear();
    }
    for (const ListedPupil& pupil : pupils_) taken_.insert({name_key(pupil.person.nickname), name_key(pupil.team)});
    for (const auto& [key, account] : former_) taken_.insert(key);
    for (std::size_t i = 0; i < pupils_.size(); ++i) {
      PlannedRow& row = plan_.rows[i];
      const std::string wanted = wanted_nickname(i);
      if (row.outcome == Outcome::added && row.after.nickname.empty()) row.after.nickname = make_up_nickname();
      if (!wanted.empty() && name_key(wanted) != name_key(row.after.nickname)) row.taken_nickname = wanted;
      if (row.account && row.after != row.before) row.outcome = Outcome::changed;
    }
  }

  void find_absent() {
    std::set<std::string> classes;
    std::set<AccountId> listed;
    for (std::size_t i = 0; i < pupils_.size(); ++i) {
      const PlannedRow& row = plan_.rows[i];
      classes.insert(class_key(row.after.school_class));
      if (row.account) listed.insert(*row.account);
      if (row.outcome != Outcome::undecided) continue;
      for (const std::size_t person : matches_[i].candidates) listed.insert(ids_[person]);
    }
    classes.erase("");
    for (std::size_t person = 0; person < known_.size(); ++person) {
      if (!listed.contains(ids_[person]) && classes.contains(class_key(known_[person].school_class)))
        plan_.absent.push_back(known_[person]);
    }
  }

  [[nodiscard]] std::string fingerprint() const {
    const auto line = [](const PersonDetails& person) {
      return fmt::format("{}\t{}\t{}\t{}\n", person.real_name, person.school_class, person.student_id, person.nickname);
    };
    std::string text;
    for (std::size_t i = 0; i < pupils_.size(); ++i) {
      const PersonDetails& listed = pupils_[i].person;
      text += fmt::format("row {} {} {}\t{}", pupils_[i].row, pupils_[i].may_be_remark, pupils_[i].team, line(listed));
      if (const auto person = matches_[i].certain) text += "is " + line(known_[*person]);
      for (const Candidate& one : candidates_of(i)) text += one.person ? line(known_[*one.person]) : one.name + '\n';
    }
    return Digest::of(text).hex();
  }

  const std::vector<ListedPupil>& pupils_;
  const ImportAnswers& answers_;
  std::vector<PersonDetails> known_;  // the contestants who have accounts
  std::vector<AccountId> ids_;
  std::multimap<std::string, std::string> unowned_;     // entrants with no account, by how their names are spelt
  std::set<std::string> taken_;                         // the keys of public names
  std::set<std::pair<std::string, AccountId>> former_;  // the keys of former nicknames, and who had each
  std::vector<RowMatch> matches_;
  std::map<std::string, std::vector<std::size_t>> moved_;
  std::int64_t made_up_ = 0;
  ImportPlan plan_;
};

}  // namespace

std::string_view name_of(PlannedRow::Outcome outcome) { return kOutcomes[static_cast<std::size_t>(outcome)]; }

std::vector<Message> PlannedRow::remarks() const {
  std::vector<Message> all;
  std::vector<std::string> earlier;
  for (const auto field : {&PersonDetails::real_name, &PersonDetails::school_class, &PersonDetails::student_id,
                           &PersonDetails::nickname}) {
    if (before.*field != after.*field && !(before.*field).empty()) earlier.push_back(before.*field);
  }
  if (!earlier.empty()) all.push_back({"import.was", {{"earlier", join(earlier, ", ")}}});
  if (!entrant.empty()) all.push_back({"import.gets_entrant", {{"name", entrant}}});
  if (!taken_nickname.empty()) all.push_back({"import.nickname_taken", {{"name", taken_nickname}}});
  for (const auto& [league, earlier_team, is_rename] : team_changes) {
    const char* code = is_rename              ? "import.renames_team"
                       : earlier_team.empty() ? "import.joins_team"
                                              : "import.changes_team";
    all.push_back({code, {{"team", team}, {"league", league}, {"earlier", earlier_team}}});
  }
  if (has_no_league) all.push_back({"import.team_without_league", {{"team", team}}});
  return all;
}

std::int64_t ImportPlan::count(PlannedRow::Outcome outcome) const {
  return std::ranges::count(rows, outcome, &PlannedRow::outcome);
}

Message ImportPlan::summary() const {
  Message message{"import.summary"};
  for (std::size_t i = 0; i < kOutcomes.size(); ++i)
    message.arguments.push_back({std::string(kOutcomes[i]), count(static_cast<Outcome>(i))});
  return message;
}

ImportPlan plan_import(Database& database, const ClassList& list, const ImportAnswers& answers) {
  expect_sound_list(list);
  const Transaction snapshot(database, Transaction::For::reading);
  ImportPlan plan = ImportPlanner(database, list, answers).plan();
  plan_teams(database, list, plan);
  return plan;
}

}  // namespace liga::league
