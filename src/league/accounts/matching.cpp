#include "accounts/matching.hpp"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>

#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/league/accounts/names.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kMostCandidates = 5;

// A person in the forms that are compared.
struct PersonKeys {
  explicit PersonKeys(const PersonDetails& person)
      : name(person_key(person.real_name)),
        school_class(class_key(person.school_class)),
        id(student_id_key(person.student_id)),
        nickname(name_key(person.nickname)),
        nickname_as_name(person_key(without_accents(person.nickname))),
        plain(without_accents(replace_all(replace_all(person.real_name, ",", " "), "-", " "))),
        plain_sorted(person_key(plain)) {
    for (const std::string_view word : split(plain_sorted, ' ')) words.emplace_back(word);
    for (const char byte : plain) {
      // Only the first byte of each letter counts.
      if (const auto code = static_cast<unsigned char>(byte); (code & 0xC0) != 0x80) letters.set(code % letters.size());
    }
  }

  std::string name;
  std::string school_class;
  std::string id;
  std::string nickname;
  std::string nickname_as_name;
  std::string plain;
  std::string plain_sorted;
  std::vector<std::string> words;  // of `plain_sorted`
  std::bitset<64> letters;         // one edit changes at most two of these, which rules out most pairs quickly
};

bool have_other_ids(const PersonKeys& one, const PersonKeys& other) {
  return !one.id.empty() && !other.id.empty() && one.id != other.id;
}

// Returns whether two names differ only by accents, a typing mistake or two, or a second name that only one has.
bool are_spelt_alike(const PersonKeys& one, const PersonKeys& other) {
  if (one.words.empty() || other.words.empty()) return false;
  const auto has_all = [](const PersonKeys& more, const PersonKeys& fewer) {
    return fewer.words.size() > 1 && std::ranges::includes(more.words, fewer.words);
  };
  if (has_all(one, other) || has_all(other, one)) return true;
  const int slips = std::min(one.plain.size(), other.plain.size()) < 10 ? 1 : 2;
  if (static_cast<int>((one.letters ^ other.letters).count()) > 2 * slips) return false;
  return is_within_edits(one.plain, other.plain, slips) || is_within_edits(one.plain_sorted, other.plain_sorted, slips);
}

bool share_a_name(const PersonKeys& one, const PersonKeys& other) {
  return std::ranges::find_first_of(one.words, other.words) != one.words.end() || are_spelt_alike(one, other);
}

// Each step takes only the rows and the people that the surer steps before it have left.
class RowMatcher {
 public:
  RowMatcher(const std::vector<ListedPupil>& pupils, const std::vector<PersonDetails>& known)
      : matches_(pupils.size()), is_claimed_(known.size()) {
    for (const ListedPupil& pupil : pupils) rows_.emplace_back(pupil.person);
    for (const PersonDetails& person : known) known_.emplace_back(person);
  }

  std::vector<RowMatch> match() && {
    for (const Group& group : groups_by([](const PersonKeys& keys) { return keys.id; })) match_by_id(group);
    for (const Group& group : groups_by([](const PersonKeys& keys) { return keys.nickname; })) match_by_nickname(group);
    for (const Group& group : groups_by([](const PersonKeys& keys) { return keys.name + '\n' + keys.school_class; }))
      match_in_class(group);
    for (const Group& group : groups_by([](const PersonKeys& keys) { return keys.name; })) match_across_classes(group);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (is_open(row)) find_similar(row);
    }
    return std::move(matches_);
  }

 private:
  // Open rows and unclaimed people with one key. Neither list is empty.
  struct Group {
    std::vector<std::size_t> rows;
    std::vector<std::size_t> people;
  };

  [[nodiscard]] bool is_open(std::size_t row) const {
    return !matches_[row].certain && matches_[row].doubt == RowMatch::Doubt::none;
  }

  [[nodiscard]] std::vector<Group> groups_by(std::string (*key_of)(const PersonKeys&)) const {
    std::map<std::string, Group> by_key;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (is_open(row)) by_key[key_of(rows_[row])].rows.push_back(row);
    }
    for (std::size_t person = 0; person < known_.size(); ++person) {
      if (!is_claimed_[person]) by_key[key_of(known_[person])].people.push_back(person);
    }
    std::vector<Group> groups;
    for (auto& [key, group] : by_key) {
      if (!key.empty() && !group.rows.empty() && !group.people.empty()) groups.push_back(std::move(group));
    }
    return groups;
  }

  void claim(std::size_t row, std::size_t person, RowMatch::Doubt doubt = RowMatch::Doubt::none) {
    matches_[row] = doubt == RowMatch::Doubt::none ? RowMatch{person} : RowMatch{std::nullopt, doubt, {person}};
    is_claimed_[person] = true;
    if (doubt != RowMatch::Doubt::id) class_pairs_.emplace(known_[person].school_class, rows_[row].school_class);
  }

  // Two lists that each number their rows from 1 have the same ids for different pupils.
  void match_by_id(const Group& group) {
    const PersonKeys& person = known_[group.people[0]];
    const bool is_plausible = person.words.empty() || share_a_name(rows_[group.rows[0]], person);
    claim(group.rows[0], group.people[0], is_plausible ? RowMatch::Doubt::none : RowMatch::Doubt::id);
  }

  void match_by_nickname(const Group& group) {
    const PersonKeys& row = rows_[group.rows[0]];
    const PersonKeys& person = known_[group.people[0]];
    if (!have_other_ids(row, person) && are_spelt_alike(row, person)) claim(group.rows[0], group.people[0]);
  }

  // Namesakes can be paired in order only while their rows say nothing that would tell them apart.
  [[nodiscard]] bool can_pair_in_order(const Group& group) const {
    if (group.rows.size() == 1 && group.people.size() == 1)
      return !have_other_ids(rows_[group.rows[0]], known_[group.people[0]]);
    return std::ranges::all_of(group.rows,
                               [&](std::size_t row) { return rows_[row].id.empty() && rows_[row].nickname.empty(); });
  }

  void match_in_class(const Group& group) {
    if (!can_pair_in_order(group)) return;
    for (std::size_t i = 0; i < std::min(group.rows.size(), group.people.size()); ++i)
      claim(group.rows[i], group.people[i]);
  }

  void match_across_classes(const Group& group) {
    const auto is_one_class = [](const std::vector<std::size_t>& places, const std::vector<PersonKeys>& all) {
      return std::ranges::all_of(
          places, [&](std::size_t place) { return all[place].school_class == all[places[0]].school_class; });
    };
    if (group.rows.size() != group.people.size() || !can_pair_in_order(group) || !is_one_class(group.rows, rows_) ||
        !is_one_class(group.people, known_))
      return;
    for (std::size_t i = 0; i < group.rows.size(); ++i) claim(group.rows[i], group.people[i], RowMatch::Doubt::moved);
  }

  // Returns how unlikely it is that the row means the person, or nothing if it cannot. Sharing half a name is enough
  // only for a person who is missing from a list that has their classmates.
  [[nodiscard]] std::optional<int> distance(const PersonKeys& row, const PersonKeys& person) const {
    if (!row.nickname.empty() && row.nickname == person.nickname && !have_other_ids(row, person)) return 0;
    // With another id, only the very same name in the same class suggests that the id was mistyped.
    if (have_other_ids(row, person))
      return row.name == person.name && row.school_class == person.school_class ? std::optional(1) : std::nullopt;
    if (person.words.empty() && person.nickname_as_name == row.plain_sorted) return 1;
    const bool is_classmate = class_pairs_.contains({person.school_class, row.school_class});
    if (are_spelt_alike(row, person)) return is_classmate || row.school_class == person.school_class ? 1 : 2;
    return is_classmate && share_a_name(row, person) ? std::optional(3) : std::nullopt;
  }

  void find_similar(std::size_t row) {
    std::set<std::pair<int, std::size_t>> found;
    for (std::size_t person = 0; person < known_.size(); ++person) {
      if (is_claimed_[person]) continue;
      if (const auto how_far = distance(rows_[row], known_[person])) found.emplace(*how_far, person);
    }
    RowMatch& match = matches_[row];
    for (const auto& [how_far, person] : found) {
      const bool is_far_behind = how_far == 3 && found.begin()->first < 3;
      if (match.candidates.size() < kMostCandidates && !is_far_behind) match.candidates.push_back(person);
    }
    if (found.empty()) return;
    const PersonKeys& nearest = known_[match.candidates[0]];
    const bool is_alike = nearest.words.empty() || are_spelt_alike(rows_[row], nearest);
    match.doubt = is_alike ? RowMatch::Doubt::similar : RowMatch::Doubt::unlike;
  }

  std::vector<PersonKeys> rows_;
  std::vector<PersonKeys> known_;
  std::vector<RowMatch> matches_;
  std::vector<bool> is_claimed_;
  std::set<std::pair<std::string, std::string>> class_pairs_;  // the old class and the listed one, of each claim
};

}  // namespace

std::vector<RowMatch> match_rows(const std::vector<ListedPupil>& pupils, const std::vector<PersonDetails>& known) {
  return RowMatcher(pupils, known).match();
}

}  // namespace liga::league
