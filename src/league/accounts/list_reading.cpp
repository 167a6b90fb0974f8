// Tells the pupils of a class list from its titles and remarks.
#include "liga/league/accounts/list_reading.hpp"

#include <algorithm>
#include <cctype>

#include "liga/core/names.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/names.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kMostPupils = 5000;
constexpr std::int64_t kMostRowsInRange = 10'000;

constexpr std::string_view kClassWords = "|klasa|oddzial|class|form|";
// No pupil's name begins with one of these words.
constexpr std::string_view kRemarkWords =
    "|razem|lacznie|ogolem|liczba|total|wychowawca|wychowawczyni|nauczyciel|nauczycielka|prowadzacy|prowadzaca|teacher|"
    "tutor|lecturer|mgr|podpis|signature|sporzadzil|sporzadzila|wydrukowano|wygenerowano|printed|generated|exported|";

bool starts_with_one_of(std::string_view text, std::string_view words) {
  return contains(words, "|" + without_accents(text.substr(0, text.find_first_of(" :.("))) + "|");
}

std::vector<std::string> filled_cells(const ListRow& row) {
  std::vector<std::string> cells = row.cells;
  std::erase(cells, "");
  return cells;
}

// Returns the class that a title such as "Klasa 2a" or "Class: II B" names, or empty text.
std::string class_in_title(const ListRow& row) {
  const std::vector<std::string> cells = filled_cells(row);
  if (cells.size() > 2 || !starts_with_one_of(cells.front(), kClassWords)) return "";
  const std::string title = replace_all(replace_all(join(cells, " "), ":", " "), ",", " ");
  std::vector<std::string_view> words = split(title, ' ');
  std::erase(words, "");
  if (words.size() < 2) return "";
  const std::string_view name = words[1];
  const bool has_digit = name.find_first_of("0123456789") != std::string_view::npos;
  // A Roman number may have one letter after it, as in "IIa".
  const bool is_roman = std::min(name.find_first_not_of("IVX"), name.size()) + 1 >= name.size();
  const bool is_year = parse_integer(name.substr(0, 4)).value_or(0) >= 1000;
  if (is_year || !(has_digit || is_roman)) return "";
  const bool has_letter = words.size() > 2 && words[2].size() == 1 && std::isalpha(words[2][0] & 0x7F) != 0;
  return has_letter ? std::string(name) + " " + std::string(words[2]) : std::string(name);
}

bool is_label(std::string_view text) {
  return text.starts_with('#') || text.ends_with(':') || starts_with_one_of(text, kRemarkWords);
}

// Returns whether the name's cell holds a ruled line, a total or a signature.
bool is_remark(const std::string& name) {
  const bool has_letter =
      std::ranges::any_of(name, [](unsigned char byte) { return byte > 127 || std::isalpha(byte) != 0; });
  return !has_letter || contains(name, ":") || is_label(name);
}

class PupilReader {
 public:
  PupilReader(const ListLayout& layout, const ListOptions& options) : layout_(layout), options_(options) {
    for (std::size_t i = 0; i < layout.columns.size(); ++i) {
      const ColumnUse use = layout.columns[i].use;
      if (use != ColumnUse::unread && !columns_.emplace(use, i).second)
        throw Refusal(Message{"class_list.use_twice", {{"use", std::string(name_of(use))}}});
      if (use == ColumnUse::school_class) has_groups_only_ = layout.columns[i].is_for_groups;
    }
    if (columns_.empty() || columns_.begin()->first > ColumnUse::surname)
      throw Refusal(Message{"class_list.no_heading"});
  }

  ClassList read() && {
    for (const ListRow& row : layout_.rows) {
      try {
        take(row);
      } catch (const UsageError& error) {
        throw Refusal(Message{"class_list.row", {{"row", row.number}}}, error);
      }
      if (list_.pupils.size() > kMostPupils)
        throw Refusal(Message{"class_list.too_many", {{"most", std::int64_t{kMostPupils}}}});
    }
    if (list_.pupils.empty()) throw Refusal(Message{"class_list.empty"});
    mark_last_rows();
    return std::move(list_);
  }

 private:
  [[nodiscard]] std::string cell(const ListRow& row, ColumnUse use) const {
    const auto found = columns_.find(use);
    return found == columns_.end() || found->second >= row.cells.size() ? "" : row.cells[found->second];
  }

  [[nodiscard]] std::string name_in(const ListRow& row) const {
    const bool has_parts = columns_.contains(ColumnUse::first_name) && columns_.contains(ColumnUse::surname);
    const std::string middle = has_parts ? "" : cell(row, ColumnUse::name);
    return std::string(trim(cell(row, ColumnUse::first_name) + " " + middle + " " + cell(row, ColumnUse::surname)));
  }

  // A list of several pages or sections repeats its header.
  [[nodiscard]] bool is_header(const ListRow& row) const {
    return layout_.header_row != 0 && std::ranges::all_of(columns_, [&](const auto& column) {
             return name_key(cell(row, column.first)) == name_key(layout_.columns[column.second].heading);
           });
  }

  void take(const ListRow& row) {
    if (is_header(row)) return;
    const std::string name = name_in(row);
    const bool is_taken = options_.taken_rows.contains(row.number);
    const bool is_skipped = options_.skipped_rows.contains(row.number);
    const std::string title = is_taken || is_skipped ? "" : class_in_title(row);
    if (!title.empty()) {
      section_ = clean_name(title, "class");
    } else if (is_skipped || row.number < layout_.header_row || (!is_taken && is_not_pupil(row, name))) {
      list_.unread.push_back({row.number, excerpt(join(filled_cells(row), " | "))});
    } else {
      list_.pupils.push_back(
          {row.number, person_in(row, name), false, clean_unless_empty(cell(row, ColumnUse::team), "entrant")});
      filled_.push_back(filled_cells(row).size());
    }
  }

  [[nodiscard]] bool is_not_pupil(const ListRow& row, const std::string& name) const {
    const auto is_nickname = [&](const std::string& text) { return text == cell(row, ColumnUse::nickname); };
    const std::vector<std::string> cells = filled_cells(row);
    if (is_label(cells.front()) && !is_nickname(cells.front()) && cells.size() <= 2) return true;
    if (is_label(cell(row, ColumnUse::surname))) return true;
    // A row with a nickname or an id, and something more, is a pupil whose name was forgotten.
    const bool is_someone = !cell(row, ColumnUse::nickname).empty() || !cell(row, ColumnUse::student_id).empty();
    return name.empty() ? !is_someone || cells.size() == 1 : is_remark(name);
  }

  [[nodiscard]] PersonDetails person_in(const ListRow& row, const std::string& name) const {
    if (name.empty()) throw UsageError(Message{"class_list.no_name"});
    std::string school_class = cell(row, ColumnUse::school_class);
    const std::string& stated = section_.empty() ? options_.usual_class : section_;
    if (school_class.empty() || (has_groups_only_ && !stated.empty())) school_class = stated;
    return {clean_name(name, "pupil"), clean_unless_empty(school_class, "class"),
            clean_unless_empty(cell(row, ColumnUse::student_id), "id"),
            clean_unless_empty(cell(row, ColumnUse::nickname), "account")};
  }

  // A signature is a lone cell below a list whose rows have several. It has a gap above it, or half a name.
  void mark_last_rows() {
    std::size_t first = filled_.size();
    while (first > 0 && filled_[first - 1] == 1) --first;
    if (first == 0) return;
    bool stands_apart = columns_.contains(ColumnUse::first_name) && columns_.contains(ColumnUse::surname);
    for (std::size_t i = first; i < filled_.size(); ++i) {
      ListedPupil& pupil = list_.pupils[i];
      stands_apart = stands_apart || pupil.row > list_.pupils[i - 1].row + 1;
      pupil.may_be_remark = stands_apart && !options_.taken_rows.contains(pupil.row);
    }
  }

  const ListLayout& layout_;
  const ListOptions& options_;
  std::map<ColumnUse, std::size_t> columns_;
  bool has_groups_only_ = false;  // the class is read from a column of groups, which yields to a class that is stated
  std::string section_;
  ClassList list_;
  std::vector<std::size_t> filled_;  // how many cells the row of each pupil has
};

}  // namespace

std::set<std::int64_t> row_numbers(std::string_view typed) {
  std::set<std::int64_t> numbers;
  const std::string spaced = replace_all(replace_all(typed, ",", " "), ";", " ");
  for (const std::string_view range : split(spaced, ' ')) {
    if (range.empty()) continue;
    const std::size_t dash = range.find('-');
    const std::int64_t first = parse_integer(range.substr(0, dash)).value_or(0);
    const std::int64_t last =
        dash == std::string_view::npos ? first : parse_integer(range.substr(dash + 1)).value_or(0);
    if (first < 1 || last < first || last - first > kMostRowsInRange - std::ssize(numbers))
      throw UsageError(Message{"class_list.rows", {{"typed", excerpt(range)}}});
    for (std::int64_t step = 0; step <= last - first; ++step) numbers.insert(first + step);
  }
  return numbers;
}

ClassList read_pupils(const ListLayout& layout, const ListOptions& options) {
  return PupilReader(layout, options).read();
}

}  // namespace liga::league
