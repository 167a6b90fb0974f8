#include "liga/league/course/copied_work.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>
#include <set>

#include "liga/core/names.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"
#include "liga/store/insights.hpp"

namespace liga::league {
namespace {

void add_starters(const games::Game& game, std::vector<admission::CodeFiles>& starters) {
  admission::CodeReader reader(sandbox::Protection::on);
  for (const Locale locale : kLocales) {
    for (const games::Starter& starter : games::starters(game, locale))
      starters.push_back(reader.code_in({starter.path, starter.content}));
  }
}

// Whose work an entry is. An entrant with no account is known by its name. Those who have left a team do not count,
// or a short stay in it would excuse a copy.
struct Authors {
  LeagueId league{};
  EntrantId entrant{};
  std::vector<AccountId> accounts;
  std::string name;

  [[nodiscard]] bool overlap(const Authors& other) const {
    if (accounts.empty() || other.accounts.empty()) return name == other.name;
    return std::ranges::find_first_of(accounts, other.accounts) != accounts.end();
  }
};

// Returns the entrant's entry, and after it the earlier versions that earned it a mark.
std::vector<Submission> versions_to_compare(Database& database, const Entrant& entrant) {
  std::vector<Submission> versions;
  if (auto entry = entry_of(database, entrant)) versions.push_back(std::move(*entry));
  for (const Comparison& attempt : store::attempts_of(database, entrant.id)) {
    if (attempt.status != Comparison::Status::stronger) continue;
    Submission passed = submission_by_id(database, attempt.newer);
    if (passed.upload && std::ranges::count(versions, passed.upload, &Submission::upload) == 0)
      versions.push_back(std::move(passed));
  }
  return versions;
}

// Gathers the entries of one comparison.
class Entries {
 public:
  // Returns false for an entry with no code, which is left out. One from another league is in no list of names.
  bool add(CopiedWork::Entry entry, admission::CodeFiles code, bool is_listed) {
    if (is_listed && code.empty()) unchecked_.without_code.push_back(label_of(entry));
    if (code.empty()) return false;
    if (is_listed) listed_.push_back(entries_.size());
    if (is_listed && std::ranges::any_of(code, &admission::CodeFile::is_unread))
      unchecked_.read_in_part.push_back(label_of(entry));
    entries_.push_back(std::move(entry));
    code_.push_back(std::move(code));
    return true;
  }

  CopiedWork compare(const std::vector<admission::CodeFiles>& starters, std::vector<std::size_t> authors = {}) && {
    similarity::EntryCollection collection(std::move(code_), starters, std::move(authors));
    for (const std::size_t entry : listed_) {
      if (collection.is_mostly_common(entry)) unchecked_.mostly_common.push_back(label_of(entries_[entry]));
    }
    std::vector<similarity::SimilarPair> pairs = collection.pairs();
    return {std::move(entries_), std::move(unchecked_), std::move(collection), std::move(pairs)};
  }

 private:
  std::vector<CopiedWork::Entry> entries_;
  std::vector<admission::CodeFiles> code_;
  std::vector<std::size_t> listed_;
  CopiedWork::Unchecked unchecked_;
};

// Gives each entry the number of the first one that shares an author with it.
std::vector<std::size_t> numbers_of(const std::vector<Authors>& authors) {
  std::vector<std::size_t> numbers;
  for (const Authors& each : authors) {
    const auto first = std::ranges::find_if(authors, [&](const Authors& other) { return each.overlap(other); });
    numbers.push_back(first - authors.begin());
  }
  return numbers;
}

Json json_of_marked(const std::vector<similarity::MarkedFile>& files) {
  Json all = Json::array();
  for (const similarity::MarkedFile& file : files) {
    Json lines = Json::array();
    Json marked = Json::array();
    for (const similarity::MarkedFile::Line& line : file.lines) {
      lines.push_back(line.text);
      if (line.match) marked.push_back(lines.size());
    }
    all.push_back({{"path", file.path}, {"lines", std::move(lines)}, {"marked", std::move(marked)}});
  }
  return all;
}

}  // namespace

std::optional<Submission> entry_of(Database& database, const Entrant& entrant) {
  std::vector<Submission> sent = submissions_of(database, entrant.id);
  std::erase_if(sent,
                [&](const Submission& each) { return !each.upload || entrant.current.value_or(each.id) != each.id; });
  return sent.empty() ? std::nullopt : std::optional(std::move(sent.back()));
}

CopiedWork copied_work(Database& database, const League& league, const Account& reader,
                       std::vector<admission::CodeFiles> starters, admission::CodeReader& code_reader) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::vector<League> leagues = all_leagues(database);
  std::erase_if(leagues, [&](const League& each) {
    return each.game.name != league.game.name || !may(reader, Right::read_work, each.id);
  });
  std::ranges::stable_partition(leagues, [&](const League& each) { return each.id == league.id; });
  Entries entries;
  std::vector<Authors> authors;
  for (const League& each : leagues) {
    add_starters(game_of(database, each), starters);
    for (const Entrant& entrant : entrants_in(database, each.id)) {
      for (bool is_earlier = false; const Submission& version : versions_to_compare(database, entrant)) {
        throw_if_interrupted();
        if (entries.add({entrant.name, each.name, version.id, std::exchange(is_earlier, true)},
                        code_reader.code_in(upload_of(database, version)), each.id == league.id))
          authors.push_back({each.id, entrant.id, entrant.owners(), name_key(entrant.name)});
      }
    }
  }
  CopiedWork work = std::move(entries).compare(starters, numbers_of(authors));
  std::set<std::pair<EntrantId, EntrantId>> paired;
  for (const similarity::SimilarPair& pair : std::exchange(work.pairs, {})) {
    const Authors& first = authors[pair.first];
    const Authors& second = authors[pair.second];
    if (first.league == league.id && !first.overlap(second) && paired.emplace(first.entrant, second.entrant).second)
      work.pairs.push_back(pair);
  }
  return work;
}

CopiedWork copied_work(const std::vector<std::pair<std::string, admission::CodeFiles>>& named,
                       std::vector<admission::CodeFiles> starters, const games::Catalogue& games) {
  for (const games::Game& game : games.all()) add_starters(game, starters);
  Entries entries;
  for (const auto& [name, code] : named) entries.add({name}, code, true);
  return std::move(entries).compare(starters);
}

std::string label_of(const CopiedWork::Entry& entry) {
  return entry.is_earlier && entry.submission ? fmt::format("{} #{}", entry.name, number_of(*entry.submission))
                                              : entry.name;
}

std::vector<Message> notes_on(const CopiedWork::Unchecked& unchecked) {
  std::vector<Message> notes;
  const auto add = [&](const char* code, const std::vector<std::string>& names) {
    if (!names.empty()) notes.push_back({code, {{"names", join(names, ", ")}}});
  };
  add("similar.no_code", unchecked.without_code);
  add("similar.read_in_part", unchecked.read_in_part);
  add("similar.mostly_common", unchecked.mostly_common);
  return notes;
}

Json json_of(const CopiedWork& work, std::int64_t most_pairs) {
  Json pairs = Json::array();
  for (const similarity::SimilarPair& pair : work.pairs | std::views::take(most_pairs))
    pairs.push_back(json_of(work, pair));
  return {{"pairs", std::move(pairs)},
          {"without_code", work.unchecked.without_code},
          {"read_in_part", work.unchecked.read_in_part},
          {"mostly_common", work.unchecked.mostly_common}};
}

Json json_of(const CopiedWork& work, const similarity::SimilarPair& pair) {
  const CopiedWork::Entry& first = work.entries[pair.first];
  const CopiedWork::Entry& second = work.entries[pair.second];
  Json object = {{"a", first.name}, {"b", second.name}, {"similarity", rounded(pair.similarity, 3)}};
  if (!first.submission || !second.submission) return object;
  object.update({{"a_league", first.league},
                 {"b_league", second.league},
                 {"a_submission", number_of(*first.submission)},
                 {"b_submission", number_of(*second.submission)}});
  return object;
}

Json json_with_sources(const CopiedWork& work, const similarity::SimilarPair& pair) {
  Json object = json_of(work, pair);
  object["a_files"] = json_of_marked(work.collection.marked(pair.first, pair.second));
  object["b_files"] = json_of_marked(work.collection.marked(pair.second, pair.first));
  return object;
}

}  // namespace liga::league
