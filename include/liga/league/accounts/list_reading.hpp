#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "liga/core/decoding.hpp"
#include "liga/model/ids.hpp"

// Reads a class list as a spreadsheet saves or copies it. Rows are numbered from 1, as the spreadsheet shows them.
// These functions use no database, so any thread may call them.
namespace liga::league {

constexpr std::uint64_t kLargestClassList = std::uint64_t{4} << 20;

// What a column is read as. Only a nickname and a team are ever public.
enum class ColumnUse { unread, name, first_name, surname, school_class, student_id, nickname, team };
constexpr std::array<std::string_view, 8> kColumnUses = {"unread", "name", "first-name", "surname",
                                                         "class",  "id",   "nickname",   "team"};
inline std::string_view name_of(ColumnUse use) { return kColumnUses[static_cast<std::size_t>(use)]; }
// Throws UsageError for a name that is not in kColumnUses.
ColumnUse column_use_named(std::string_view name);

// What the organiser has said about how to read a list.
struct ListOptions {
  std::string encoding{kUtf8};
  std::optional<std::int64_t> header_row;    // 0 if the list has no headings; found by its headings if not given
  std::map<std::string, ColumnUse> columns;  // by heading, or by number from 1
  std::string usual_class;                   // of pupils for whom the list has none
  std::set<std::int64_t> skipped_rows;
  std::set<std::int64_t> taken_rows;  // pupils, though they look like remarks
};

// Reads row numbers such as "5, 9-12". Throws UsageError for other text.
std::set<std::int64_t> row_numbers(std::string_view typed);

struct ListColumn {
  std::string heading;
  std::string example;  // its first cell below the heading that is not empty
  ColumnUse use = ColumnUse::unread;
  bool is_for_groups = false;  // its heading says "Group", and the organiser has not said that it holds the class
};

struct ListRow {
  std::int64_t number = 0;
  std::vector<std::string> cells;  // trimmed, up to the last one that is not empty
};

// A list cut into cells, with a use for each column.
struct ListLayout {
  std::vector<ListRow> rows;  // without the empty ones
  std::int64_t header_row = 0;
  std::vector<ListColumn> columns;
};

// Throws DecodingError for bytes that are not in the encoding, Refusal for a file that is no list, and UsageError for
// options that do not fit it.
ListLayout lay_out_list(std::string_view bytes, const ListOptions& options = {});

// The facts about a person that a class list and an account share. A fact that is not known is empty.
struct PersonDetails {
  std::string real_name;
  std::string school_class;
  std::string student_id;
  std::string nickname;

  bool operator==(const PersonDetails&) const = default;
};

struct ListedPupil {
  std::int64_t row = 0;
  PersonDetails person;
  bool may_be_remark = false;  // it stands below the list, and lacks what the other rows have
  std::string team{};
};

struct UnreadRow {
  std::int64_t row = 0;
  std::string text;
};

struct ClassList {
  std::vector<ListedPupil> pupils;
  std::vector<UnreadRow> unread;     // titles, remarks and what the organiser has skipped
  std::optional<LeagueId> league{};  // the one that the organiser has chosen for the teams, if any
};

// Separates the pupils from titles and remarks. Throws Refusal, naming the row if one row is at fault.
ClassList read_pupils(const ListLayout& layout, const ListOptions& options = {});

}  // namespace liga::league
