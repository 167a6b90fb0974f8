#pragma once

#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

// The room that uploads and programs take.
namespace liga::store {

// Stored bytes of an entrant's different uploads since then.
std::int64_t bytes_uploaded_since(Database& database, EntrantId entrant, Time since);

// Removes the programs of deleted accounts that no open round needs, and every blob that nothing refers to.
// Gives the programs.
std::vector<Digest> erase_unwanted_programs(Database& database);

}  // namespace liga::store
