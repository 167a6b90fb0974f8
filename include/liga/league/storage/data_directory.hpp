#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "liga/core/files.hpp"
#include "liga/league/leagues/leagues.hpp"

namespace liga::league {

// The folder that holds a site's leagues, with one connection to its database. One thread uses it.
class DataDirectory {
 public:
  // Only `writing` creates a directory that is missing; otherwise it looks as a new one would, and keeps nothing.
  // `updating` is for changing what must already be there.
  enum class For { reading, updating, writing };

  // A new directory starts with one league of the default game. Throws Refusal if a sandbox could see it.
  // It borrows `games`.
  DataDirectory(const fs::path& path, const games::Catalogue& games, For purpose);
  ~DataDirectory();

  static fs::path database_in(const fs::path& path) { return path / "liga.db"; }
  static fs::path configuration_in(const fs::path& path) { return path / "liga.jsonc"; }
  // The version of the database's schema that this Liga writes.
  static std::int64_t schema_version();

  [[nodiscard]] const fs::path& path() const { return path_; }
  // Whether it had no database until now.
  [[nodiscard]] bool is_new() const { return is_new_; }
  Database& database() { return *database_; }
  // How long a write waits for another program's.
  void set_patience(std::chrono::milliseconds patience);
  // A number that changes whenever another connection has committed.
  std::int64_t data_version();

 private:
  fs::path path_;
  bool is_new_;
  std::unique_ptr<Database> database_;
};

// Held by at most one process, and let go when that process ends in any way.
class Lock {
 public:
  // Whoever holds `work` checks submissions and plays fixtures. `daemon` tells a second daemon of the first.
  enum class Of { work, daemon };

  // Nothing if another has it.
  static std::optional<Lock> try_to_take(const DataDirectory& data, Of what);
  // The process that has it, if any does.
  static std::optional<std::int64_t> holder(const DataDirectory& data, Of what);

 private:
  explicit Lock(Descriptor file) : file_(std::move(file)) {}
  Descriptor file_;
};

}  // namespace liga::league
