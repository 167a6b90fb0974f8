#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Reads and writes CSV with libcsv. Any thread may call these functions.
namespace liga {

// No spreadsheet has more columns than this. Any further cells of a row are dropped.
constexpr std::size_t kMostCsvColumns = 16384;

// Says whether a quotation mark that does not enclose a whole cell stops the reading or is kept as text.
enum class StrayQuotes { stop, keep };

using CsvRowVisitor = std::function<void(std::int64_t number, std::vector<std::string> cells)>;

// Calls `visit` for each row of `text` that is not an empty line. Rows are numbered from 1, as a spreadsheet numbers
// them. Gives 0, or the number of the row at which a quotation mark stopped the reading.
std::int64_t read_csv(std::string_view text, char separator, StrayQuotes stray, const CsvRowVisitor& visit);

// Quotes `text` if it has a comma, a semicolon or a quotation mark. A user's text needs csv_text() instead.
std::string csv_cell(std::string_view text);
// Writes a user's text as one cell, which a spreadsheet will show as text and never run as a formula.
std::string csv_text(std::string_view text);

}  // namespace liga
