#include "liga/core/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

struct RowInProgress {
  std::vector<std::string> cells;
  bool ended = true;
};

void take_csv_cell(void* bytes, std::size_t size, void* row) {
  std::vector<std::string>& cells = static_cast<RowInProgress*>(row)->cells;
  if (cells.size() < kMostCsvColumns) cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
}

void end_csv_row(int /*terminator*/, void* row) { static_cast<RowInProgress*>(row)->ended = true; }

}  // namespace

std::int64_t read_csv(std::string_view text, char separator, StrayQuotes stray, const CsvRowVisitor& visit) {
  csv_parser parser{};
  csv_init(&parser, stray == StrayQuotes::stop ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' || byte == '\r' ? 1 : 0; });
  csv_set_term_func(&parser, [](unsigned char byte) { return byte == '\n' ? 1 : 0; });
  csv_set_blk_size(&parser, std::size_t{1} << 16);

  RowInProgress row;
  const auto feed = [&](std::string_view piece) {
    const bool is_taken =
        csv_parse(&parser, piece.data(), piece.size(), take_csv_cell, end_csv_row, &row) == piece.size();
    if (!is_taken && csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
    return is_taken;
  };
  // The parser is fed a line at a time, so that `visit` is not called through libcsv's C code and may throw.
  std::int64_t number = 1;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    row.ended = false;
    if (!feed(line) || !feed("\n")) return number;
    if (!row.ended) continue;
    if (!row.cells.empty()) visit(number, std::exchange(row.cells, {}));
    ++number;
  }
  return row.ended ? 0 : number;
}

std::string csv_cell(std::string_view text) {
  // Semicolons are quoted too, as they separate cells where the decimal mark is a comma.
  if (text.find_first_of(",;\"") == std::string_view::npos) return std::string(text);
  std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(cell.data(), cell.size(), text.data(), text.size());
  return cell;
}

std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  const std::string_view start = trim(cell);
  if (!start.empty() && contains("=+-@", start.substr(0, 1))) cell.insert(0, "'");
  return csv_cell(cell);
}

}  // namespace liga
