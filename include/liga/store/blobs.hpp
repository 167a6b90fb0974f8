#pragma once

#include <string_view>

#include "liga/core/byte_source.hpp"
#include "liga/core/content.hpp"
#include "liga/core/hash.hpp"
#include "liga/core/spool.hpp"
#include "liga/store/database.hpp"

// Uploads and packed programs, which are stored once each under their digest. They go in and out of the database a
// piece at a time, so only the constructor that takes a string needs memory for a whole one.
namespace liga::store {

// Content that is compressed and ready to store. Making one is slow, so do it outside a transaction, on any thread.
struct Blob {
  // Keeps the compressed bytes in memory.
  explicit Blob(std::string_view content);
  // Keeps the compressed bytes of large content in an unnamed file in `folder`. For the content of a descriptor, pass
  // source_of_file(). Throws HostError.
  Blob(const ByteSource& content, const fs::path& folder);

  Digest digest;
  Spool compressed;
};

// Storing the same content again repairs a stored copy that is damaged.
void put_blob(Database& database, const Blob& blob);

// Returns a source that borrows `database`. It throws HostError if the blob is missing or does not match its digest. A
// mismatch is found only after the last piece, so nothing may act on the pieces until the copy has ended.
ByteSource blob_source(Database& database, const Digest& digest);
// Returns a checked copy that needs little memory and may outlive `database`.
Content get_blob(Database& database, const Digest& digest);

}  // namespace liga::store
