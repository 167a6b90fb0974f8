#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/model/judge_failure.hpp"
#include "liga/store/database.hpp"

// The versions of games with a judge, and the failures of their judges.
namespace liga::store {

struct StoredGame {
  std::string name;
  Digest version;  // the blob of the game's files
  Digest judge;    // the blob of its built judge
  Time added_at;
};

// Makes a version the current one of its name. Its two blobs must have been stored.
void put_game(Database& database, const StoredGame& game);
// Returns every version of every game, with the current version of a name after its others.
std::vector<StoredGame> games(Database& database);
std::optional<StoredGame> find_game(Database& database, const Digest& version);
// Deletes every version of a game that no league has. erase_unwanted_programs() then deletes their blobs.
void delete_game(Database& database, std::string_view name);

struct StoredJudgeFailure {
  Digest version;
  JudgeFailure failure;
};

// A league keeps only its last failure.
void put_judge_failure(Database& database, LeagueId league, const StoredJudgeFailure& stored);
std::optional<StoredJudgeFailure> find_judge_failure(Database& database, LeagueId league);
// Returns only the cause, which is much less to read than the input.
std::optional<Message> cause_of_judge_failure(Database& database, LeagueId league);
void delete_judge_failure(Database& database, LeagueId league);

}  // namespace liga::store
