

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "liga/core/encoding.hpp"
#include "liga/core/text.hpp"
#include "liga/league/class_list.hpp"

namespace liga::league {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t kMostPupils = 5000;
constexpr std::size_t kRowsAboveHeader = 30;

// A heading of just "name" is a first name only beside a surname.
enum class Column { whole_name, name, first_name, surname, school_class, nickname };

constexpr std::array<std::pair<Column, std::string_view>, 6> kHeadings = {{
    {Column::whole_name,
     "|imię i nazwisko|imie i nazwisko|nazwisko i imię|nazwisko i imie|nazwisko i imiona|imię nazwisko|nazwisko imię|"
     "uczeń|uczen|student|pupil|full name|real name|student name|pupil name|name and surname|"},
    {Column::name, "|name|"},
    {Column::first_name,
     "|imię|imie|imiona|pierwsze imię|first name|first names|given names|"
     "firstname|given name|forename|first|"},
    {Column::surname, "|nazwisko|surname|last name|lastname|family name|last|"},
    {Column::school_class, "|klasa|oddział|oddzial|grupa|class|group|form|"},
    {Column::nickname, "|pseudonim|nick|ksywka|login|nickname|username|user name|"},
}};

// Quotes are as spreadsheets write them: round a whole cell, and doubled inside it.
std::vector<Row> rows_in(std::string_view text, char separator) {
  std::vector<Row> rows = {{""}};
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& cell = rows.back().back();
    if (quoted && text.substr(i).starts_with("\"\"")) {
      cell += text[i++];
    } else if (text[i] == '"' && (quoted || trim(cell).empty())) {
      quoted = !quoted;
    } else if (!quoted && text[i] == separator) {
      rows.back().emplace_back();
    } else if (!quoted && text[i] == '\n') {
      rows.push_back({""});
    } else {
      cell += text[i] == '\n' || text[i] == '\t' ? ' ' : text[i];
    }
  }
  if (quoted) rows.back().back().insert(0, 1, '\0');
  return rows;
}

struct Layout {
  std::vector<Row> rows;
  std::size_t header = 0;
  std::map<Column, std::size_t> columns;
};

std::map<Column, std::size_t> columns_in(const Row& row) {
  std::map<Column, std::size_t> columns;
  for (std::size_t i = 0; i < row.size(); ++i) {
    std::string heading = row[i].substr(0, row[i].find_first_of("(:*"));
    std::ranges::replace_if(
        heading, [](char mark) { return mark == '_' || mark == ','; }, ' ');
    heading = name_key(heading);
    if (heading.ends_with(" ucznia")) heading.resize(heading.size() - 7);
    for (const auto& [column, headings] : kHeadings) {
      if (contains(headings, "|" + heading + "|")) columns.emplace(column, i);
    }
  }
  const bool has_names = std::ranges::any_of(columns, [](const auto& entry) { return entry.first <= Column::surname; });
  return has_names ? columns : std::map<Column, std::size_t>();
}

// The separator and the row that give the most known headings.
Layout layout_of(std::string_view text) {
  Layout best;
  for (const char separator : {';', '\t', ','}) {
    const std::vector<Row> rows = rows_in(text, separator);
    for (std::size_t i = 0; i < std::min(rows.size(), kRowsAboveHeader); ++i) {
      auto columns = columns_in(rows[i]);
      if (columns.size() > best.columns.size()) best = {rows, i, std::move(columns)};
    }
  }
  if (best.columns.empty()) {
    throw Refusal(Message{"class_list.no_heading"});
  }
  return best;
}

// A ruled line, a total, a signature or the title of the next section, in the column of the names.
bool is_remark(const std::string& name) {
  const std::string first_word = name_key(name.substr(0, name.find(' ')));
  const bool has_letter =
      std::ranges::any_of(name, [](unsigned char byte) { return byte > 127 || std::isalpha(byte) != 0; });
  return !has_letter || contains(name, ":") || contains("|klasa|class|razem|total|suma|", "|" + first_word + "|");
}

Pupil pupil_in(const Row& row, const std::map<Column, std::size_t>& columns) {
  if (row.back().starts_with('\0')) throw UsageError(Message{"class_list.quotation"});
  const auto cell = [&](Column column) {
    const auto found = columns.find(column);
    return found == columns.end() || found->second >= row.size() ? std::string()
                                                                 : std::string(trim(row[found->second]));
  };
  const auto cleaned = [](const std::string& text, const char* what) {
    return trim(text).empty() ? "" : clean_name(text, what);
  };
  const std::string parts =
      cell(columns.contains(Column::first_name) ? Column::first_name : Column::name) + " " + cell(Column::surname);
  const bool in_parts = columns.contains(Column::surname) && parts != " ";
  Pupil pupil{cleaned(in_parts || cell(Column::whole_name).empty() ? parts : cell(Column::whole_name), "pupil"),
              cleaned(cell(Column::school_class), "class"), cleaned(cell(Column::nickname), "account")};
  if (pupil.real_name.empty() && !pupil.nickname.empty()) throw UsageError(Message{"class_list.no_name"});
  return pupil;
}

}  // namespace

std::vector<Pupil> read_class_list(std::string_view bytes, const std::string& usual_class) {
  const auto text = bytes.starts_with("PK\3\4") ? std::nullopt : decode_text(bytes);
  if (!text) throw Refusal(Message{"class_list.not_text"});
  const Layout layout = layout_of(*text);
  std::vector<Pupil> pupils;
  for (std::size_t i = layout.header + 1; i < layout.rows.size(); ++i) {
    // A list of several pages repeats its header.
    if (layout.rows[i] == layout.rows[layout.header]) continue;
    try {
      if (Pupil pupil = pupil_in(layout.rows[i], layout.columns);
          !pupil.real_name.empty() && !is_remark(pupil.real_name))
        pupils.push_back(std::move(pupil));
    } catch (const UsageError& error) {
      throw Refusal(Message{"class_list.row", {{"row", static_cast<std::int64_t>(i) + 1}}}, error);
    }
    if (pupils.size() > kMostPupils)
      throw Refusal(Message{"class_list.too_many", {{"most", std::int64_t{kMostPupils}}}});
  }
  if (pupils.empty()) throw Refusal(Message{"class_list.empty"});
  for (Pupil& pupil : pupils) {
    if (pupil.school_class.empty()) pupil.school_class = usual_class;
  }
  return pupils;
}

}  // namespace liga::league
