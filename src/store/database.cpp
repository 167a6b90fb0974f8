#include "liga/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <system_error>
#include <thread>
#include <vector>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"

namespace liga::store {
namespace {

constexpr std::int64_t kApplicationId = 0x4C494741;  // "LIGA"
constexpr std::chrono::seconds kDefaultBusyTimeout{15};

// Migration n takes the schema from version n - 1 to n. A released one is never edited.
std::vector<std::string_view> migrations() {
  std::vector<std::string_view> scripts;
  for (const Resource& file : resources()) {
    if (file.path.starts_with("src/store/migrations/")) scripts.push_back(file.content);
  }
  return scripts;
}

}  // namespace

std::int64_t schema_version() { return std::ssize(migrations()); }

// Delegating completes the object, so the destructor closes the connection if the rest throws.
Database::Database(const fs::path& file) : Database() {
  name_ = file;
  std::error_code ignored;
  const bool had_log = fs::exists(name_ + "-wal", ignored);
  const int code = sqlite3_open_v2(file.empty() ? ":memory:" : fs::absolute(file).c_str(), &connection_,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  if (code != SQLITE_OK) fail(code);
  set_busy_timeout(kDefaultBusyTimeout);

  // Until the file is known to be ours, not even its write-ahead log may be folded into it.
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log ? 1 : 0, nullptr);
  std::int64_t version = 0;
  {
    const Transaction snapshot(*this, Transaction::For::reading);
    version = pragma_number("user_version");
    if (version > schema_version()) {
      throw Refusal(Message{"database.newer", {{"file", name_}, {"version", version}, {"known", schema_version()}}});
    }
    if (pragma_number("application_id") != kApplicationId && pragma_number("schema_version") != 0)
      throw Refusal(Message{"database.foreign", {{"file", name_}}});
  }
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);

  // Changing the journal's mode does not wait for a lock, and several commands may be creating the file at once.
  for (int tries = 0; sqlite3_exec(connection_, "pragma journal_mode = wal", nullptr, nullptr, nullptr) != SQLITE_OK;
       ++tries) {
    if (sqlite3_errcode(connection_) != SQLITE_BUSY || tries == 500) fail(sqlite3_errcode(connection_));
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  run("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on; pragma temp_store = memory;"
      "pragma journal_size_limit = 16777216");
  if (version < schema_version()) migrate();
}

Database::~Database() {
  for (const auto& entry : idle_statements_) sqlite3_finalize(entry.second);
  sqlite3_close(connection_);
}

void Database::migrate() {
  Transaction transaction(*this);
  const std::vector<std::string_view> scripts = migrations();
  for (auto done = pragma_number("user_version"); done < std::ssize(scripts); ++done)
    run(fmt::format("{}; pragma user_version = {}; pragma application_id = {}", scripts[done], done + 1,
                    kApplicationId));
  transaction.commit();
}

std::optional<std::string> Database::run(const std::string& sql) {
  std::optional<std::string> first;
  const auto keep_first = [](void* kept, int /*count*/, char** columns, char** /*names*/) {
    auto& value = *static_cast<std::optional<std::string>*>(kept);
    if (!value && columns[0] != nullptr) value = columns[0];
    return 0;
  };
  if (const int code = sqlite3_exec(connection_, sql.c_str(), keep_first, &first, nullptr)) fail(code);
  return first;
}

std::int64_t Database::pragma_number(const std::string& name) {
  return std::stoll(run("pragma " + name).value_or("0"));
}

void Database::fail(int code) const {
  const int cause = sqlite3_system_errno(connection_);
  switch (code & 0xFF) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
      throw DatabaseUnavailable(Message{"database.locked", {{"file", name_}}});
    case SQLITE_FULL:
      throw DatabaseUnavailable(Message{"database.full", {{"file", name_}}});
    case SQLITE_NOMEM:
      throw DatabaseUnavailable(Message{"host.no_memory"});
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      try {
        throw_host_error("use", name_, cause != 0 ? cause : EIO);
      } catch (const HostError& error) {
        throw DatabaseUnavailable(error.message());
      }
    case SQLITE_READONLY:
      throw HostError(Message{"database.read_only", {{"file", name_}}});
    case SQLITE_NOTADB:
      throw Refusal(Message{"database.not_sqlite", {{"file", name_}}});
    case SQLITE_CORRUPT:
      throw HostError(Message{"database.damaged", {{"file", name_}}});
    default:
      throw HostError(fmt::format("{}: {}", name_, sqlite3_errmsg(connection_)));
  }
}

void Database::set_busy_timeout(std::chrono::milliseconds patience) {
  sqlite3_busy_timeout(connection_, static_cast<int>(patience.count()));
}

std::int64_t Database::data_version() { return pragma_number("data_version"); }

void Database::copy_to(const fs::path& file) {
  run("vacuum into '" + replace_all(fs::absolute(file).native(), "'", "''") + "'");
}

std::optional<std::string> Database::find_damage() {
  if (auto finding = run("pragma integrity_check(1)"); finding != "ok") return finding;
  const auto table = run("pragma foreign_key_check");
  return table ? std::optional("a row of " + *table + " refers to one that is missing") : std::nullopt;
}

void Database::purge_deleted() { run("pragma wal_checkpoint(truncate)"); }

Transaction::Transaction(Database& database, For purpose)
    : database_(database), outermost_(sqlite3_get_autocommit(database.connection_) != 0) {
  if (outermost_) database.run(purpose == For::writing ? "begin immediate" : "begin");
}

Transaction::~Transaction() {
  if (outermost_ && sqlite3_get_autocommit(database_.connection_) == 0)
    sqlite3_exec(database_.connection_, "rollback", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  if (!outermost_) return;
  database_.run("commit");
  outermost_ = false;
}

}  // namespace liga::store
