// Cuts a class list into cells, finds its headings, and gives each column a use.
#include <algorithm>

#include "liga/core/csv.hpp"
#include "liga/core/names.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/league/accounts/list_reading.hpp"

namespace liga::league {
namespace {

constexpr std::size_t kRowsAboveHeader = 30;
constexpr std::size_t kMostCells = 500'000;
constexpr std::size_t kLongestHeading = 200;

// Of two columns with one use, the one whose heading is in the earlier entry is read. A login is in none of them: it is
// often the pupil's name, and must not become public.
constexpr std::array<std::pair<ColumnUse, std::string_view>, 10> kHeadings = {{
    {ColumnUse::name,
     "|imie i nazwisko|nazwisko i imie|nazwisko i imiona|imiona i nazwisko|imie nazwisko|nazwisko imie|uczen|student|"
     "pupil|full name|real name|student name|pupil name|name and surname|"},
    {ColumnUse::name, "|name|"},
    {ColumnUse::first_name,
     "|imie|imiona|pierwsze imie|imie pierwsze|first name|first names|given name|given names|firstname|forename|"
     "forenames|first|"},
    {ColumnUse::surname, "|nazwisko|surname|last name|lastname|family name|last|"},
    {ColumnUse::school_class, "|klasa|oddzial|class|form|"},
    {ColumnUse::school_class, "|grupa|group|"},
    {ColumnUse::student_id,
     "|student id|studentid|student number|student no|pupil id|id number|index number|matriculation number|nr albumu|"
     "numer albumu|nr indeksu|numer indeksu|indeks|identyfikator|nr w ksiedze|numer w ksiedze|"},
    {ColumnUse::student_id, "|id|"},
    {ColumnUse::nickname, "|pseudonim|nick|ksywka|nickname|"},
    {ColumnUse::team, "|team|team name|zespol|nazwa zespolu|druzyna|nazwa druzyny|"},
}};
constexpr std::size_t kWholeName = 0;
constexpr std::size_t kBareName = 1;
constexpr std::size_t kFirstName = 2;
constexpr std::size_t kSurname = 3;
constexpr std::size_t kGroup = 5;
constexpr std::size_t kNoHeading = kHeadings.size();

std::size_t entry_of_words(std::string_view words) {
  std::string key = name_key(words);
  for (const std::string_view owner : {" ucznia", " studenta"}) {
    if (key.ends_with(owner)) key.erase(key.size() - owner.size());
  }
  const auto has_key = [&](const auto& entry) { return contains(entry.second, "|" + key + "|"); };
  return static_cast<std::size_t>(std::ranges::find_if(kHeadings, has_key) - kHeadings.begin());
}

// A heading may offer several words, as "Imię/imiona" does.
std::size_t entry_of_heading(std::string_view heading) {
  if (heading.size() > kLongestHeading) return kNoHeading;
  std::string words = without_accents(heading.substr(0, heading.find_first_of("([:*")));
  for (const char mark : std::string_view("_,.-")) std::ranges::replace(words, mark, ' ');
  std::set<std::size_t> entries = {kNoHeading};
  for (const std::string_view part : split(words, '/')) entries.insert(entry_of_words(part));
  return entries.contains(kFirstName) && entries.contains(kSurname) ? kWholeName : *entries.begin();
}

std::vector<ColumnUse> uses_by_heading(const std::vector<std::string>& headings) {
  std::vector<std::size_t> entries(headings.size());
  std::ranges::transform(headings, entries.begin(), entry_of_heading);
  const auto has = [&](std::size_t entry) { return std::ranges::count(entries, entry) != 0; };
  if (has(kSurname) && !has(kFirstName)) std::ranges::replace(entries, kBareName, kFirstName);
  const bool is_in_parts = (has(kFirstName) && has(kSurname)) || !(has(kWholeName) || has(kBareName));

  std::vector<ColumnUse> uses(headings.size(), ColumnUse::unread);
  for (std::size_t entry = 0; entry < kHeadings.size(); ++entry) {
    if (entry <= kSurname && is_in_parts != (entry >= kFirstName)) continue;
    const ColumnUse use = kHeadings[entry].first;
    if (has(entry) && std::ranges::count(uses, use) == 0)
      uses[std::ranges::find(entries, entry) - entries.begin()] = use;
  }
  return uses;
}

// Counts the cells that are headings known to Liga or named by the organiser. It returns 0 if none is for the names.
std::size_t count_headings(const ListRow& row, const ListOptions& options) {
  std::size_t count = 0;
  bool is_header = false;
  for (const std::string& cell : row.cells) {
    const bool is_chosen = std::ranges::any_of(options.columns, [&](const auto& chosen) {
      return !parse_integer(chosen.first) && name_key(chosen.first) == name_key(cell);
    });
    const std::size_t entry = entry_of_heading(cell);
    count += is_chosen || entry != kNoHeading ? 1 : 0;
    is_header = is_header || is_chosen || entry <= kSurname;
  }
  return is_header ? count : 0;
}

// A tie goes to the separator that splits the row, and not to one that leaves a comma on its only heading.
std::size_t header_score(const ListRow& row, const ListOptions& options) {
  const std::size_t count = count_headings(row, options);
  const std::size_t fit = row.cells.size() > 1 ? 2 : row.cells[0].ends_with(',') ? 0 : 1;
  return count == 0 ? 0 : 3 * count + fit;
}

struct CutList {
  std::vector<ListRow> rows;
  std::int64_t broken_row = 0;  // the first in which a quotation mark has swallowed a line's end
};

CutList cut_list(std::string_view text, char separator) {
  CutList cut;
  std::size_t total = 0;
  std::int64_t first_of_several_lines = 0;
  const auto keep = [&](std::int64_t number, std::vector<std::string> cells) {
    for (std::string& cell : cells) {
      if (first_of_several_lines == 0 && contains(cell, "\n")) first_of_several_lines = number;
      cell = trim(replace_all(replace_all(replace_all(cell, "\n", " "), "\t", " "), "\u00A0", " "));
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    cells.shrink_to_fit();
    total += cells.size();
    if (total > kMostCells) throw Refusal(Message{"class_list.too_many_cells", {{"most", std::int64_t{kMostCells}}}});
    if (!cells.empty()) cut.rows.push_back({number, std::move(cells)});
  };
  cut.broken_row = read_csv(text, separator, StrayQuotes::keep, keep);
  // A stray quotation mark is harmless while every row keeps to its own line.
  if (first_of_several_lines != 0) {
    const std::int64_t stray = read_csv(text, separator, StrayQuotes::stop, [](auto, const auto&) {});
    if (stray != 0) cut.broken_row = stray;
  }
  return cut;
}

// Takes the separator and the row that give the most known headings. With none, the separator is the first that occurs.
ListLayout rows_and_header(std::string_view text, const ListOptions& options) {
  char best = contains(text, "\t") ? '\t' : contains(text, ";") ? ';' : ',';
  std::size_t most = 0;
  std::int64_t header_row = 0;
  for (const char separator : {';', '\t', ','}) {
    std::size_t seen = 0;
    for (const ListRow& row : cut_list(text, separator).rows) {
      if (options.header_row ? row.number != *options.header_row : ++seen > kRowsAboveHeader) continue;
      const std::size_t score = header_score(row, options);
      if (score <= most) continue;
      most = score;
      best = separator;
      header_row = row.number;
    }
  }
  CutList cut = cut_list(text, best);
  if (cut.broken_row != 0) throw Refusal(Message{"class_list.quotation", {{"row", cut.broken_row}}});
  return {std::move(cut.rows), options.header_row.value_or(header_row)};
}

std::vector<ListColumn> columns_of(const ListLayout& layout) {
  const auto header = std::ranges::find(layout.rows, layout.header_row, &ListRow::number);
  if (header == layout.rows.end() && layout.header_row != 0)
    throw UsageError(Message{"class_list.no_such_row", {{"row", layout.header_row}}});
  std::vector<ListColumn> columns;
  if (header != layout.rows.end()) {
    const std::vector<ColumnUse> uses = uses_by_heading(header->cells);
    for (std::size_t i = 0; i < uses.size(); ++i)
      columns.push_back({header->cells[i], "", uses[i], entry_of_heading(header->cells[i]) == kGroup});
  }
  for (const ListRow& row : layout.rows) {
    if (row.number <= layout.header_row) continue;
    columns.resize(std::max(columns.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (columns[i].example.empty()) columns[i].example = row.cells[i];
    }
  }
  return columns;
}

std::size_t column_called(const std::vector<ListColumn>& columns, const std::string& name) {
  if (const auto number = parse_integer(name); number && *number >= 1 && *number <= std::ssize(columns))
    return static_cast<std::size_t>(*number - 1);
  std::vector<std::string> headings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].heading.empty()) continue;
    if (name_key(columns[i].heading) == name_key(name)) return i;
    headings.push_back(excerpt(columns[i].heading));
  }
  throw UsageError(no_such("column", name, headings));
}

// Returns whether a column with the use `chosen` takes the place of one with the use `other`.
bool replaces_use(ColumnUse chosen, ColumnUse other) {
  const auto is_part = [](ColumnUse use) { return use == ColumnUse::first_name || use == ColumnUse::surname; };
  return chosen != ColumnUse::unread && (chosen == other || (chosen == ColumnUse::name && is_part(other)));
}

void apply_chosen_uses(std::vector<ListColumn>& columns, const ListOptions& options) {
  std::map<std::size_t, ColumnUse> chosen;
  for (const auto& [name, use] : options.columns) chosen[column_called(columns, name)] = use;
  for (const auto& [index, use] : chosen) {
    for (std::size_t other = 0; other < columns.size(); ++other) {
      if (!chosen.contains(other) && replaces_use(use, columns[other].use)) columns[other].use = ColumnUse::unread;
    }
    columns[index].use = use;
    columns[index].is_for_groups = false;
  }
}

}  // namespace

ColumnUse column_use_named(std::string_view name) {
  const auto* found = std::ranges::find(kColumnUses, name);
  if (found != kColumnUses.end()) return static_cast<ColumnUse>(found - kColumnUses.begin());
  throw UsageError(Message{"class_list.no_such_use",
                           {{"use", excerpt(name)}, {"uses", join({kColumnUses.begin(), kColumnUses.end()}, ", ")}}});
}

ListLayout lay_out_list(std::string_view bytes, const ListOptions& options) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw Refusal(Message{"class_list.workbook"});
  ListLayout layout = rows_and_header(decode(bytes, options.encoding), options);
  layout.columns = columns_of(layout);
  apply_chosen_uses(layout.columns, options);
  return layout;
}

}  // namespace liga::league
