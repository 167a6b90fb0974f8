#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "liga/core/hash.hpp"
#include "liga/core/text.hpp"
#include "liga/model/account.hpp"
#include "liga/model/comparison.hpp"
#include "liga/model/ids.hpp"
#include "liga/model/league.hpp"
#include "liga/model/score.hpp"
#include "liga/model/series.hpp"
#include "liga/model/submission.hpp"
#include "liga/store/database.hpp"

namespace liga::store {

// Bytes to bind as a blob rather than as text.
struct Binary {
  std::string_view bytes;
};

// One run of one statement, which is prepared once for each connection. It borrows the database. Values are always
// bound, and never spliced into the SQL.
class Query {
 public:
  Query(Database& database, std::string_view sql, const auto&... values) : Query(database, sql, Prepared()) {
    (bind(values), ...);
  }
  ~Query();

  // Moves to the next row, and returns whether there is one.
  bool next();

  // Reads the next columns of the row, in order.
  void read(auto&... values) { (take(values), ...); }
  template <typename Value>
  Value get() {
    Value value{};
    take(value);
    return value;
  }

  // These two are valid after the statement has run.
  [[nodiscard]] std::int64_t changes() const;
  [[nodiscard]] std::int64_t inserted() const;

 private:
  struct Prepared {};
  Query(Database& database, std::string_view sql, Prepared tag);

  void bind_null();
  void bind_number(std::int64_t value);
  // Binds a whole number as an integer.
  void bind(double value);
  void bind(Score score) { bind(score.value()); }
  void bind(std::string_view text);
  void bind(Binary binary);
  void bind(const Settings& settings);
  void bind(const std::vector<Message>& messages);
  void bind(const Digest& digest) {
    bind(Binary{{reinterpret_cast<const char*>(digest.bytes.data()), digest.bytes.size()}});
  }
  void bind(const SecretKey& key) { bind(Digest{key.bytes}); }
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
  // Reads a column that holds one of `names`, and returns its index.
  int take_name(std::span<const std::string_view> names);
  void take(double& value);
  void take(Score& score) { score = Score::nearest(get<double>()); }
  void take(std::string& bytes);
  void take(Bytes32& bytes);
  void take(Settings& settings);
  void take(std::vector<Message>& messages);
  void take(Account::Role& value) { value = Account::Role(take_name(kRoleNames)); }
  void take(Comparison::Status& value) { value = Comparison::Status(take_name(kComparisonStatusNames)); }
  void take(Entrant::Status& value) { value = Entrant::Status(take_name(kEntrantStatusNames)); }
  void take(Series::Kind& value) { value = Series::Kind(take_name(kSeriesKindNames)); }
  void take(Series::Status& value) { value = Series::Status(take_name(kSeriesStatusNames)); }
  void take(Submission::Status& value) { value = Submission::Status(take_name(kSubmissionStatusNames)); }
  void take(Digest& digest) { take(digest.bytes); }
  void take(SecretKey& key) { take(key.bytes); }
  void take(Time& time) { time = Time(std::chrono::milliseconds(take_number())); }
  void take(std::chrono::microseconds& time) { time = std::chrono::microseconds(take_number()); }
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void take(Number& value) {
    value = static_cast<Number>(take_number());
  }
  // Reads ids with spaces between them, as group_concat() writes them.
  template <typename Id>
    requires std::is_enum_v<Id>
  void take(std::vector<Id>& ids) {
    const auto text = get<std::optional<std::string>>().value_or("");
    for (const std::string_view id : split(text, ' ')) ids.push_back(Id{parse_integer(id).value_or(0)});
  }
  template <typename Value>
  void take(std::optional<Value>& value) {
    value = take_null() ? std::nullopt : std::optional(get<Value>());
  }

  Database& database_;
  std::map<std::string, sqlite3_stmt*, std::less<>>::node_type statement_;
  int bound_ = 0;
  int column_ = 0;
};

// Writes ids as a JSON array, for json_each() to read.
template <typename Id>
std::string list_of(const std::vector<Id>& ids) {
  std::string text = "[";
  for (const Id id : ids) text += (text.size() > 1 ? "," : "") + std::to_string(number_of(id));
  return text + "]";
}

// Runs a statement to its end, and says how many rows it changed.
std::int64_t execute(Database& database, std::string_view sql, const auto&... values) {
  Query query(database, sql, values...);
  while (query.next()) continue;
  return query.changes();
}

template <typename Id>
Id insert(Database& database, std::string_view sql, const auto&... values) {
  Query query(database, sql, values...);
  query.next();
  return static_cast<Id>(query.inserted());
}

// Returns what `from_row` makes of each row.
template <typename FromRow>
auto rows(Database& database, FromRow from_row, std::string_view sql, const auto&... values) {
  std::vector<std::invoke_result_t<FromRow, Query&>> all;
  for (Query query(database, sql, values...); query.next();) all.push_back(from_row(query));
  return all;
}

template <typename Value>
std::vector<Value> column(Database& database, std::string_view sql, const auto&... values) {
  return rows(
      database, [](Query& row) { return row.get<Value>(); }, sql, values...);
}

// Returns a map from each row's first column to its second.
template <typename Name, typename Value>
std::map<Name, Value> mapping(Database& database, std::string_view sql, const auto&... values) {
  std::map<Name, Value> all;
  for (Query row(database, sql, values...); row.next();) all.insert({row.get<Name>(), row.get<Value>()});
  return all;
}

template <typename Row>
std::optional<Row> first_of(std::vector<Row> found) {
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

// Returns a row that a foreign key, or the statement itself, guarantees.
template <typename Row>
Row required_row(std::vector<Row> found) {
  if (found.empty()) throw HostError(Message{"database.row_missing"});
  return std::move(found.front());
}

// Returns the only value of a statement that always gives one row.
template <typename Value>
Value scalar(Database& database, std::string_view sql, const auto&... values) {
  return required_row(column<Value>(database, sql, values...));
}

// Makes a `from_row` for rows() that reads the columns, in order, into these members.
template <typename Row, typename... Members>
auto into_fields(Members Row::*... members) {
  return [=](Query& query) {
    Row row{};
    query.read(row.*members...);
    return row;
  };
}

}  // namespace liga::store
