#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "liga/core/error.hpp"
#include "liga/core/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

// Every function of this module throws Unavailable, or HostError for a database that is damaged. Those that write more
// than one row expect the caller to hold a Transaction.
namespace liga::store {

// The disk is full or failing, or another program holds the lock. Nothing was lost.
class Unavailable : public LastingHostError {
 public:
  using LastingHostError::LastingHostError;
};

// One connection, in WAL mode with full syncing and foreign keys. One thread at a time uses it.
class Database {
 public:
  // Creates the file or brings its schema up to date. Throws Refusal, leaving it untouched, if it is not Liga's or is
  // from a newer version. An empty path gives a database in memory.
  explicit Database(const fs::path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // How long a write waits for another program's.
  void set_patience(std::chrono::milliseconds patience);
  // Changes whenever another connection has committed.
  std::int64_t data_version();

  // Writes a consistent copy to a new file while others go on writing.
  void copy_to(const fs::path& file);
  // SQLite's own checks. Gives the first thing wrong.
  std::optional<std::string> find_damage();
  // Overwrites what was deleted wherever the write-ahead log still has it.
  void forget_deleted();

 private:
  friend class BlobHandle;
  friend class Query;
  friend class Transaction;

  void open(const fs::path& file);
  void migrate();
  void run(const char* sql);
  void close();
  [[noreturn]] void fail(int code) const;

  std::string name_;
  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> idle_statements_;
};

// Rolls back unless it was committed. One inside another joins it, and an exception must then leave both.
class Transaction {
 public:
  enum class For { writing, reading };

  explicit Transaction(Database& database, For purpose = For::writing);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
  bool outermost_;
};

// The schema that this Liga writes.
std::int64_t schema_version();

// Small values of the whole data directory.
std::optional<std::string> site_value(Database& database, std::string_view key);
void set_site_value(Database& database, std::string_view key, std::string_view value);

}  // namespace liga::store
