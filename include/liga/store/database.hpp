#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "liga/core/error.hpp"
#include "liga/core/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

// These rules hold for the whole module. A function borrows the caller's Database and runs on the caller's thread. It
// throws DatabaseUnavailable, or HostError if the database is damaged or a row that it reads by id is missing. A
// function that writes more than one row expects the caller to hold a Transaction.
namespace liga::store {

// The database cannot be used now: the disk is full or failing, or another program holds the lock. Nothing was lost.
class DatabaseUnavailable : public LastingHostError {
 public:
  using LastingHostError::LastingHostError;
};

// One SQLite connection, in WAL mode with full syncing and foreign keys. One thread at a time may use it.
class Database {
 public:
  // Creates the file or brings its schema up to date. Throws Refusal, leaving it untouched, if it is not Liga's or is
  // from a newer version. An empty path gives a database in memory.
  explicit Database(const fs::path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // Sets how long a write waits for another connection's write before it throws DatabaseUnavailable.
  void set_busy_timeout(std::chrono::milliseconds patience);
  // Returns a number that changes whenever another connection has committed.
  std::int64_t data_version();

  // Writes a consistent copy to a new file while others go on writing.
  void copy_to(const fs::path& file);
  // Runs SQLite's own checks, and returns the first problem that they find.
  std::optional<std::string> find_damage();
  // Empties the write-ahead log, so that deleted data does not survive in it.
  void purge_deleted();

 private:
  friend class BlobHandle;
  friend class Query;
  friend class Transaction;

  Database() = default;

  void migrate();
  // Runs statements that take no values, and returns the first column of the first row, if there is a row.
  std::optional<std::string> run(const std::string& sql);
  std::int64_t pragma_number(const std::string& name);
  [[noreturn]] void fail(int code) const;

  std::string name_;
  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> idle_statements_;
};

// A transaction, which rolls back unless it is committed. It borrows the database. A nested transaction joins the
// outer one, so an exception that leaves the inner one must leave the outer one too.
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

// Returns the version of the schema that this Liga writes.
std::int64_t schema_version();

}  // namespace liga::store
