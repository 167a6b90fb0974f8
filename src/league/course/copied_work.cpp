#include "liga/league/course/copied_work.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/names.hpp"
#include "liga/core/signals.hpp"
#include "liga/league/games/known_games.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::league {
namespace {

void add_starters(const games::Game& game, std::vector<admission::Code>& starters) {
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
  std::vector<AccountId> accounts;
  std::string name;

  [[nodiscard]] bool overlap(const Authors& other) const {
    if (accounts.empty() || other.accounts.empty()) return name == other.name;
    return std::ranges::find_first_of(accounts, other.accounts) != accounts.end();
  }
};

Authors authors_of(const Entrant& entrant) {
  return {entrant.league, entrant.account ? std::vector{*entrant.account} : entrant.members, name_key(entrant.name)};
}

CopiedWork compare(std::vector<CopiedWork::Entry> entries, std::vector<std::string> without_code,
                   std::vector<admission::Code> code, const std::vector<admission::Code>& starters) {
  similarity::Collection collection(std::move(code), starters);
  std::vector<similarity::Pair> pairs = collection.pairs();
  return {std::move(entries), std::move(without_code), std::move(collection), std::move(pairs)};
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
                       std::vector<admission::Code> starters, admission::CodeReader& code_reader) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::vector<League> leagues = all_leagues(database);
  std::erase_if(leagues, [&](const League& each) {
    return each.game.name != league.game.name || !may(reader, Right::read_work, each.id);
  });
  std::ranges::stable_partition(leagues, [&](const League& each) { return each.id == league.id; });
  std::vector<CopiedWork::Entry> entries;
  std::vector<std::string> without_code;
  std::vector<admission::Code> code;
  std::vector<Authors> authors;
  for (const League& each : leagues) {
    add_starters(game_of(database, each), starters);
    for (const Entrant& entrant : entrants_in(database, each.id)) {
      throw_if_interrupted();
      const std::optional<Submission> entry = entry_of(database, entrant);
      admission::Code read = entry ? code_reader.code_in(upload_of(database, *entry)) : admission::Code();
      if (entry && read.empty() && each.id == league.id) without_code.push_back(entrant.name);
      if (!entry || read.empty()) continue;
      entries.push_back({entrant.name, each.name, entry->id});
      code.push_back(std::move(read));
      authors.push_back(authors_of(entrant));
    }
  }
  CopiedWork work = compare(std::move(entries), std::move(without_code), std::move(code), starters);
  std::erase_if(work.pairs, [&](const similarity::Pair& pair) {
    return authors[pair.first].league != league.id || authors[pair.first].overlap(authors[pair.second]);
  });
  return work;
}

CopiedWork copied_work(const std::vector<std::pair<std::string, admission::Code>>& named,
                       std::vector<admission::Code> starters, const games::Catalogue& games) {
  for (const games::Game& game : games.all()) add_starters(game, starters);
  std::vector<CopiedWork::Entry> entries;
  std::vector<std::string> without_code;
  std::vector<admission::Code> code;
  for (const auto& [name, read] : named) {
    if (read.empty()) {
      without_code.push_back(name);
    } else {
      entries.push_back({name});
      code.push_back(read);
    }
  }
  return compare(std::move(entries), std::move(without_code), std::move(code), starters);
}

Json json_of(const CopiedWork& work, const similarity::Pair& pair) {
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

Json json_with_sources(const CopiedWork& work, const similarity::Pair& pair) {
  Json object = json_of(work, pair);
  object["a_files"] = json_of_marked(work.collection.marked(pair.first, pair.second));
  object["b_files"] = json_of_marked(work.collection.marked(pair.second, pair.first));
  return object;
}

}  // namespace liga::league
