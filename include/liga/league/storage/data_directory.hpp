#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "liga/core/files.hpp"
#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// The folder that holds a site's leagues. The object owns one connection to the database, and one thread uses it.
class DataDirectory {
 public:
  // Only `writing` creates a missing directory. Otherwise a missing directory looks like a new one and keeps nothing.
  // `updating` is for changing what must already be there.
  enum class For { reading, updating, writing };

  // Opens the directory, upgrading its database if needed. A new one starts with a league of the default game. Throws
  // Refusal if a sandbox could see the directory. `games` must outlive the object.
  DataDirectory(const fs::path& path, const games::Catalogue& games, For purpose);
  ~DataDirectory();

  static fs::path database_in(const fs::path& path) { return path / "liga.db"; }
  static fs::path configuration_in(const fs::path& path) { return path / "liga.jsonc"; }
  // Returns the version of the database's schema that this Liga writes.
  static std::int64_t schema_version();

  [[nodiscard]] const fs::path& path() const { return path_; }
  // Returns whether the directory had no database until now.
  [[nodiscard]] bool is_new() const { return is_new_; }
  Database& database() { return *database_; }
  // Sets how long a write waits for another connection's write.
  void set_busy_timeout(std::chrono::milliseconds patience);
  // Returns a number that changes whenever another connection has committed.
  std::int64_t data_version();

 private:
  fs::path path_;
  bool is_new_;
  std::unique_ptr<Database> database_;
};

// A lock on a data directory. At most one process holds it, until the object is destroyed or the process ends.
class DirectoryLock {
 public:
  // Whoever holds `work` checks submissions and plays fixtures. `daemon` tells a second daemon of the first.
  enum class Of { work, daemon };

  // Returns nothing if the lock is held already. Throws HostError if its file cannot be opened.
  static std::optional<DirectoryLock> try_to_take(const DataDirectory& data, Of what);
  // Returns the id of the process that holds the lock, if any does.
  static std::optional<std::int64_t> holder(const DataDirectory& data, Of what);

 private:
  explicit DirectoryLock(Descriptor file) : file_(std::move(file)) {}
  Descriptor file_;
};

}  // namespace liga::league
