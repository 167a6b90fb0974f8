#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/league/leagues/permissions.hpp"
#include "liga/model/json.hpp"
#include "liga/model/submission.hpp"
#include "liga/similarity/collection.hpp"

// Finds the entries that have code in common. It is evidence for staff, and changes nothing.
namespace liga::league {

// The entries that were compared, in the order of the collection, and their pairs. It is a plain value.
struct CopiedWork {
  struct Entry {
    std::string name;
    std::string league{};  // this and the next are empty for an entry that came from a folder
    std::optional<SubmissionId> submission{};
    bool is_earlier = false;  // the version is no longer current, but it passed a milestone
  };
  // The names of the entries in which a copy could go unseen.
  struct Unchecked {
    std::vector<std::string> without_code;
    std::vector<std::string> read_in_part;
    std::vector<std::string> mostly_common;
  };

  std::vector<Entry> entries;
  Unchecked unchecked;
  similarity::EntryCollection collection;
  std::vector<similarity::SimilarPair> pairs;  // the likeliest copies first
};

// Compares each entrant of the league with the others, and with those of every league of the same game whose work
// `reader` may read, archived ones too. The game's starters count for nothing. Two entries that share a person are no
// pair. An entrant has entry_of() as an entry, and every version that passed a milestone. Of two entrants' entries,
// only the likeliest pair is listed.
CopiedWork copied_work(Database& database, const League& league, const Account& reader,
                       std::vector<admission::CodeFiles> starters, admission::CodeReader& code_reader);
// Compares entries that are in no league. The starters of all of `games` count for nothing.
CopiedWork copied_work(const std::vector<std::pair<std::string, admission::CodeFiles>>& named,
                       std::vector<admission::CodeFiles> starters, const games::Catalogue& games);

// Returns the submission that stands for an entrant here and in an export of sources.
std::optional<Submission> entry_of(Database& database, const Entrant& entrant);

// Returns the entry's name, with the number of its submission if that is an earlier version.
std::string label_of(const CopiedWork::Entry& entry);
std::vector<Message> notes_on(const CopiedWork::Unchecked& unchecked);

Json json_of(const CopiedWork& work, std::int64_t most_pairs);
Json json_of(const CopiedWork& work, const similarity::SimilarPair& pair);
// Adds the files of both entries, each with its lines and the numbers of those that the other has too.
Json json_with_sources(const CopiedWork& work, const similarity::SimilarPair& pair);

}  // namespace liga::league
