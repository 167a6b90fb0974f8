#include "liga/store/blobs.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "compression.hpp"
#include "liga/core/bytes.hpp"
#include "query.hpp"

namespace liga::store {

// Reads or writes parts of the content of one row of `blobs`. The caller holds a Transaction.
class BlobHandle {
 public:
  BlobHandle(Database& database, std::int64_t row, Transaction::For purpose) : database_(database) {
    check(sqlite3_blob_open(database.connection_, "main", "blobs", "content", row,
                            purpose == Transaction::For::writing ? 1 : 0, &handle_));
  }
  BlobHandle(const BlobHandle&) = delete;
  BlobHandle& operator=(const BlobHandle&) = delete;
  ~BlobHandle() { sqlite3_blob_close(handle_); }

  [[nodiscard]] std::uint64_t size() const { return sqlite3_blob_bytes(handle_); }

  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t most) const {
    std::string piece(std::min(most, size() - offset), '\0');
    check(sqlite3_blob_read(handle_, piece.data(), static_cast<int>(piece.size()), static_cast<int>(offset)));
    return piece;
  }

  void write(std::uint64_t offset, std::string_view piece) {
    check(sqlite3_blob_write(handle_, piece.data(), static_cast<int>(piece.size()), static_cast<int>(offset)));
  }

 private:
  void check(int code) const {
    if (code != SQLITE_OK) database_.fail(code);
  }

  Database& database_;
  sqlite3_blob* handle_ = nullptr;
};

namespace {

constexpr std::uint64_t kPiece = 128 * kKiB;
constexpr std::uint64_t kLargestInMemory = kMiB;

std::optional<std::int64_t> find_row(Database& database, const Digest& digest) {
  return first_of(column<std::int64_t>(database, "select rowid from blobs where hash = ?", digest));
}

bool holds(const BlobHandle& stored, const Spool& bytes) {
  if (stored.size() != bytes.size()) return false;
  for (std::uint64_t offset = 0; offset < bytes.size(); offset += kPiece) {
    if (stored.read(offset, kPiece) != read_all(bytes.source(offset, kPiece))) return false;
  }
  return true;
}

// Calls `use` with the stored frame of a blob, and names the blob in any error.
void with_frame(Database& database, const Digest& digest, const std::function<void(const BlobHandle&)>& use) {
  const Transaction snapshot(database, Transaction::For::reading);
  const auto row = find_row(database, digest);
  if (!row) throw HostError(Message{"database.file_missing", {{"digest", digest.hex()}}});
  try {
    use(BlobHandle(database, *row, Transaction::For::reading));
  } catch (const DamagedData&) {
    throw HostError(Message{"database.file_damaged", {{"digest", digest.hex()}}});
  }
}

void copy_content(const BlobHandle& frame, const Digest& digest, const ByteSink& sink) {
  const auto copy_frame = [&](const ByteSink& take) {
    for (std::uint64_t offset = 0; offset < frame.size(); offset += kPiece) take(frame.read(offset, kPiece));
  };
  const auto copy_to_both = [&](const ByteSink& hash) {
    decompress({frame.size(), copy_frame}, [&](std::string_view piece) {
      hash(piece);
      sink(piece);
    });
  };
  if (digest_of({.copy_to = copy_to_both}) != digest) throw DamagedData();
}

}  // namespace

Blob::Blob(std::string_view content) : digest(Digest::of(content)), compressed(compress(content)) {}

Blob::Blob(const ByteSource& content, const fs::path& folder) : digest(digest_of(content)) {
  if (content.size > kLargestInMemory) compressed.move_to_disk(folder);
  compress(content, [&](std::string_view piece) { compressed.append(piece); });
}

void put_blob(Database& database, const Blob& blob) {
  Transaction transaction(database);
  auto row = find_row(database, blob.digest);
  if (row && holds(BlobHandle(database, *row, Transaction::For::reading), blob.compressed)) return;
  // SQLite writes these zeros without holding them in memory.
  if (row) {
    execute(database, "update blobs set content = zeroblob(?) where rowid = ?", blob.compressed.size(), *row);
  } else {
    row = insert<std::int64_t>(database, "insert into blobs values (?, zeroblob(?))", blob.digest,
                               blob.compressed.size());
  }
  {
    BlobHandle stored(database, *row, Transaction::For::writing);
    std::uint64_t offset = 0;
    blob.compressed.source().copy_to([&](std::string_view piece) {
      stored.write(offset, piece);
      offset += piece.size();
    });
  }
  transaction.commit();
}

ByteSource blob_source(Database& database, const Digest& digest) {
  ByteSource source;
  with_frame(database, digest,
             [&](const BlobHandle& frame) { source.size = content_size(frame.read(0, kLongestFrameHeader)); });
  source.copy_to = [&database, digest](const ByteSink& sink) {
    with_frame(database, digest, [&](const BlobHandle& frame) { copy_content(frame, digest, sink); });
  };
  return source;
}

Content get_blob(Database& database, const Digest& digest) { return Content::copy_of(blob_source(database, digest)); }

}  // namespace liga::store
