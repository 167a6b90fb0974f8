#include "judged/board_picture.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::judged {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kLongestSide = 64;
constexpr std::size_t kLongestCell = 12;
// The side of a cell, and the margin for labels, in the units of the picture.
constexpr std::size_t kCell = 10;
constexpr std::size_t kMargin = 6;
constexpr std::array<std::string_view, 9> kPieceColours = {"red",   "yellow", "blue",   "green", "black",
                                                           "white", "orange", "purple", "grey"};
constexpr std::string_view kWhiteChessmen = "♔♕♖♗♘♙";
constexpr std::string_view kBlackChessmen = "♚♛♜♝♞♟";
constexpr std::size_t kChessmanBytes = 3;

// A string has a cell for each of its characters, and a list has one for each item.
std::optional<Cells> cells_in(const Json& row) {
  Cells cells;
  if (row.is_string()) {
    for (const char byte : row.get_ref<const std::string&>())
      ((byte & 0xC0) == 0x80 ? cells.back() : cells.emplace_back()) += byte;
    return cells;
  }
  if (!row.is_array()) return std::nullopt;
  for (const Json& cell : row) {
    if (cell.is_structured()) return std::nullopt;
    cells.push_back(cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : dump(cell));
  }
  return cells;
}

Json centre_of(std::size_t row, std::size_t column) {
  return {{"x", column * kCell + kCell / 2}, {"y", row * kCell + kCell / 2}};
}

// Both sides' chessmen are drawn with the solid figures, since the outlined ones would let a dark square show through.
void add_piece(Json& board, Json place, const std::string& cell, const Json& pieces) {
  const Json look = pieces.is_object() ? pieces.value(cell, Json()) : Json();
  const std::string text = look.is_string() ? look.get<std::string>() : cell;
  if (look.is_string() && std::ranges::count(kPieceColours, text) != 0) {
    place["colour"] = text;
    board["discs"].push_back(std::move(place));
    return;
  }
  if (text == "." || trim(text).empty()) return;
  const std::size_t white = text.size() == kChessmanBytes ? kWhiteChessmen.find(text) : std::string_view::npos;
  const std::size_t figure = text.size() == kChessmanBytes ? std::min(white, kBlackChessmen.find(text)) : white;
  if (figure != std::string_view::npos) {
    // The selector keeps a phone from drawing the pawn as an emoji.
    place["text"] = std::string(kBlackChessmen.substr(figure, kChessmanBytes)) + "\uFE0E";
    place["kind"] = figure == white ? "chessman white" : "chessman black";
  } else {
    const std::string shown = excerpt(text, kLongestCell);
    const std::size_t width = display_width(shown);
    place["text"] = shown;
    place["kind"] = width <= 2 ? "short" : width <= 4 ? "medium" : "long";
  }
  board["texts"].push_back(std::move(place));
}

// Returns the SVG path of what the look puts on the board: lines, dark squares or holes.
std::string pattern_of(const std::string& look, std::size_t rows, std::size_t columns) {
  std::string path;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      if (look == "holes") {
        path += fmt::format("M{} {}a4 4 0 1 0 .01 0", column * kCell + kCell / 2, row * kCell + 1);
      } else if (look == "grid" || (rows - row + column) % 2 == 1) {
        path += fmt::format("M{} {}h10v10h-10z", column * kCell, row * kCell);
      }
    }
  }
  return path;
}

void add_marks(Json& board, const Json& marks, std::size_t rows, std::size_t columns) {
  for (const Json& mark : marks.is_array() ? marks : Json::array()) {
    const bool is_pair =
        mark.is_array() && mark.size() == 2 && mark[0].is_number_unsigned() && mark[1].is_number_unsigned();
    if (is_pair && mark[0] < rows && mark[1] < columns && board["marks"].size() < rows * columns)
      board["marks"].push_back({{"x", mark[1].get<std::size_t>() * kCell}, {"y", mark[0].get<std::size_t>() * kCell}});
  }
}

}  // namespace

Json board_picture(const Json& frame) {
  const Json& given = frame.at("board");
  if (!given.is_array() || given.empty()) return nullptr;
  std::vector<Cells> rows;
  std::vector<std::string> lines;
  std::size_t columns = 1;
  for (const Json& row : given) {
    std::optional<Cells> cells = cells_in(row);
    if (!cells) return nullptr;
    columns = std::max(columns, cells->size());
    lines.push_back(join(*cells, row.is_string() ? "" : " "));
    rows.push_back(std::move(*cells));
  }
  if (rows.size() > kLongestSide || columns > kLongestSide) return {{"as_text", join(lines, "\n")}};

  const Json asked = frame.value("look", Json());
  const std::string look = asked == "checkered" || asked == "holes" ? asked.get<std::string>() : "grid";
  const std::size_t width = columns * kCell;
  const std::size_t height = rows.size() * kCell;
  Json board = {{"look", look},
                {"width", width},
                {"height", height},
                {"size", columns <= 4    ? "small"
                         : columns <= 12 ? "usual"
                                         : "large"},
                {"description", excerpt(join(lines, " / "), 2000)},
                {"pattern", pattern_of(look, rows.size(), columns)}};
  for (const char* list : {"discs", "texts", "marks", "labels"}) board[list] = Json::array();
  const Json pieces = frame.value("pieces", Json());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column)
      add_piece(board, centre_of(row, column), rows[row][column], pieces);
  }
  add_marks(board, frame.value("marks", Json()), rows.size(), columns);

  const Cells below = cells_in(frame.value("columns", Json())).value_or(Cells());
  const Cells beside = cells_in(frame.value("rows", Json())).value_or(Cells());
  for (std::size_t i = 0; i < std::min(below.size(), columns); ++i)
    board["labels"].push_back(
        {{"x", i * kCell + kCell / 2}, {"y", height + kMargin / 2}, {"text", excerpt(below[i], 4)}});
  for (std::size_t i = 0; i < std::min(beside.size(), rows.size()); ++i)
    board["labels"].push_back({{"x", -3}, {"y", i * kCell + kCell / 2}, {"text", excerpt(beside[i], 4)}});
  const std::size_t side = beside.empty() ? 1 : kMargin;
  board["box"] = fmt::format("-{} -1 {} {}", side, width + 2 * side, height + 1 + (below.empty() ? 1 : kMargin));
  return board;
}

}  // namespace liga::games::judged
