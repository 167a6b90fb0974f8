#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/model/ids.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Bytes to bind as a blob rather than as text.
struct Binary {
  std::string_view bytes;
};

// One run of one statement, which is prepared once for each connection. Values are only ever bound, never spliced in.
class Query {
 public:
  template <typename... Values>
  Query(Database& database, std::string_view sql, const Values&... values) : Query(database, sql, Prepared()) {
    (bind(values), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query();

  // Moves to the next row.
  bool next();

  // Reads the next columns of the row, in order.
  template <typename... Values>
  void read(Values&... values) {
    (take(values), ...);
  }
  template <typename Value>
  Value get() {
    Value value{};
    take(value);
    return value;
  }
  // A column that holds one of `names`, as the enumerator at that place.
  template <typename Enum, std::size_t kCount>
  Enum get_named(const std::array<std::string_view, kCount>& names) {
    return static_cast<Enum>(place_of(get<std::string>(), {names.begin(), names.end()}));
  }

  // After the statement has run.
  [[nodiscard]] std::int64_t changes() const;
  [[nodiscard]] std::int64_t inserted() const;

 private:
  struct Prepared {};
  Query(Database& database, std::string_view sql, Prepared tag);

  void bind_null();
  void bind_number(std::int64_t value);
  // As an integer where it is whole.
  void bind(double value);
  void bind(std::string_view text);
  void bind(Binary binary);
  void bind(const Digest& digest) {
    bind(Binary{{reinterpret_cast<const char*>(digest.bytes.data()), digest.bytes.size()}});
  }
  void bind(const Key& key) { bind(Digest{key.bytes}); }
  void bind(Time time) { bind_number(time.time_since_epoch().count()); }
  void bind(std::chrono::microseconds time) { bind_number(time.count()); }
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void bind(Number value) {
    bind_number(static_cast<std::int64_t>(value));
  }
  template <typename Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind_null();
  }

  bool take_null();
  std::int64_t take_number();
  void take(double& value);
  void take(std::string& bytes);
  void take(Bytes32& bytes);
  void take(Digest& digest) { take(digest.bytes); }
  void take(Key& key) { take(key.bytes); }
  void take(Time& time) { time = Time(std::chrono::milliseconds(take_number())); }
  void take(std::chrono::microseconds& time) { time = std::chrono::microseconds(take_number()); }
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void take(Number& value) {
    value = static_cast<Number>(take_number());
  }
  template <typename Value>
  void take(std::optional<Value>& value) {
    value = take_null() ? std::nullopt : std::optional(get<Value>());
  }
  static std::size_t place_of(std::string_view name, const std::vector<std::string_view>& names);

  Database& database_;
  std::map<std::string, sqlite3_stmt*, std::less<>>::node_type statement_;
  int bound_ = 0;
  int column_ = 0;
};

// For json_each() to read.
template <typename Id>
std::string list_of(const std::vector<Id>& ids) {
  std::string text = "[";
  for (const Id id : ids) text += (text.size() > 1 ? "," : "") + std::to_string(number_of(id));
  return text + "]";
}

// Runs a statement to its end, and says how many rows it changed.
template <typename... Values>
std::int64_t execute(Database& database, std::string_view sql, const Values&... values) {
  Query query(database, sql, values...);
  while (query.next()) continue;
  return query.changes();
}

template <typename Id, typename... Values>
Id insert(Database& database, std::string_view sql, const Values&... values) {
  Query query(database, sql, values...);
  query.next();
  return static_cast<Id>(query.inserted());
}

// What `from_row` makes of each row.
template <typename FromRow, typename... Values>
auto rows(Database& database, FromRow from_row, std::string_view sql, const Values&... values) {
  std::vector<std::invoke_result_t<FromRow, Query&>> all;
  for (Query query(database, sql, values...); query.next();) all.push_back(from_row(query));
  return all;
}

template <typename Value, typename... Values>
std::vector<Value> column(Database& database, std::string_view sql, const Values&... values) {
  return rows(
      database, [](Query& row) { return row.get<Value>(); }, sql, values...);
}

// Of rows that have two columns.
template <typename Name, typename Value, typename... Values>
std::map<Name, Value> mapping(Database& database, std::string_view sql, const Values&... values) {
  std::map<Name, Value> all;
  for (Query row(database, sql, values...); row.next();) all.insert({row.get<Name>(), row.get<Value>()});
  return all;
}

template <typename Row>
std::optional<Row> first_of(std::vector<Row> found) {
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

// For a row that a foreign key, or the statement itself, vouches for.
template <typename Row>
Row only(std::vector<Row> found) {
  if (found.empty()) throw HostError("the database is damaged: a row that another refers to is missing");
  return std::move(found.front());
}

}  // namespace liga::store
