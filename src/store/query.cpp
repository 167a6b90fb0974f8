#include "query.hpp"

#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include <algorithm>
#include <cmath>

#include "liga/core/bytes.hpp"
#include "liga/model/json.hpp"

namespace liga::store {

// The statement leaves the cache while it runs, so the same one can run inside itself.
Query::Query(Database& database, std::string_view sql, Prepared /*tag*/) : database_(database) {
  auto& idle = database.idle_statements_;
  auto found = idle.find(sql);
  if (found == idle.end()) {
    sqlite3_stmt* prepared = nullptr;
    const int code = sqlite3_prepare_v3(database.connection_, sql.data(), static_cast<int>(sql.size()),
                                        SQLITE_PREPARE_PERSISTENT, &prepared, nullptr);
    if (code != SQLITE_OK) database.fail(code);
    found = idle.emplace(sql, prepared).first;
  }
  statement_ = idle.extract(found);
}

Query::~Query() {
  sqlite3_reset(statement_.mapped());
  sqlite3_clear_bindings(statement_.mapped());
  const auto returned = database_.idle_statements_.insert(std::move(statement_));
  if (!returned.inserted) sqlite3_finalize(returned.node.mapped());
}

bool Query::next() {
  column_ = 0;
  const int code = sqlite3_step(statement_.mapped());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.fail(code);
  return code == SQLITE_ROW;
}

std::int64_t Query::changes() const { return sqlite3_changes64(database_.connection_); }
std::int64_t Query::inserted() const { return sqlite3_last_insert_rowid(database_.connection_); }

void Query::bind_null() { ++bound_; }

void Query::bind_number(std::int64_t value) { sqlite3_bind_int64(statement_.mapped(), ++bound_, value); }

void Query::bind(double value) {
  if (value == std::floor(value)) return bind_number(std::llround(value));
  sqlite3_bind_double(statement_.mapped(), ++bound_, value);
}

void Query::bind(std::string_view text) {
  const int code = sqlite3_bind_text64(statement_.mapped(), ++bound_, text.empty() ? "" : text.data(), text.size(),
                                       SQLITE_TRANSIENT, SQLITE_UTF8);
  if (code != SQLITE_OK && code != SQLITE_RANGE) database_.fail(code);
}

void Query::bind(Binary binary) {
  const int code = sqlite3_bind_blob64(statement_.mapped(), ++bound_, binary.bytes.empty() ? "" : binary.bytes.data(),
                                       binary.bytes.size(), SQLITE_TRANSIENT);
  if (code != SQLITE_OK && code != SQLITE_RANGE) database_.fail(code);
}

bool Query::take_null() {
  const bool null = sqlite3_column_type(statement_.mapped(), column_) == SQLITE_NULL;
  column_ += null ? 1 : 0;
  return null;
}

std::int64_t Query::take_number() { return sqlite3_column_int64(statement_.mapped(), column_++); }

void Query::take(double& value) { value = sqlite3_column_double(statement_.mapped(), column_++); }

void Query::take(std::string& bytes) {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.mapped(), column_));
  bytes.assign(start != nullptr ? start : "", sqlite3_column_bytes(statement_.mapped(), column_));
  ++column_;
}

void Query::take(Bytes32& bytes) {
  const auto stored = get<std::string>();
  if (stored.size() != bytes.size()) throw DamagedData();
  std::ranges::copy(stored, bytes.begin());
}

int Query::take_name(std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, get<std::string>());
  if (found == names.end()) throw DamagedData();
  return static_cast<int>(found - names.begin());
}

void Query::bind(const Settings& settings) { bind(dump(json_of(settings))); }
void Query::bind(const std::vector<Message>& messages) { bind(dump(json_of(messages))); }
void Query::take(Settings& settings) { settings = settings_from(parse_json(get<std::string>())); }
void Query::take(std::vector<Message>& messages) { messages = messages_from(parse_json(get<std::string>())); }

}  // namespace liga::store
