#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/json.hpp"
#include "output/words.hpp"

// Results go to standard output, and everything else to standard error. Only the main thread may use this file or the
// rest of output/. Writing a result throws OutputClosed if its reader has gone, and HostError for any other failure.
namespace liga::cli {

// Thrown when the program that was reading standard output, such as `head`, has closed it.
class OutputClosed : public std::exception {};

// Prints text with every character escaped that could control a terminal, apart from line ends and tabs.
void print(std::string_view text);
void print_json(const Json& value);
// Prints bytes unchanged, for a program or a file to read.
void print_raw(std::string_view bytes);
void flush_output();
bool output_is_terminal();

// Prints to standard error, escaping the text as print() does. A failure to write is ignored.
void print_stderr(std::string_view text);
// Prints the line "liga: <message>" to standard error.
void warn(const Message& message);

// Prints a JSON array one item at a time, so that a long array is never held in memory.
class JsonArrayPrinter {
 public:
  void add(const Json& item);
  void end() const;

 private:
  bool begun_ = false;
};

// A table whose columns line up in any alphabet. A column whose cells are all numbers is aligned to the right.
class TextTable {
 public:
  explicit TextTable(std::vector<std::string> headings);

  void add(std::vector<std::string> cells);
  // Prints the rows that have been added since the last call, under the headings the first time.
  void print();
  // Returns the headings and the rows that are not yet printed, without any styling.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t unprinted() const { return rows_.size(); }

 private:
  [[nodiscard]] std::string line_of(const std::vector<std::string>& cells) const;

  std::vector<std::string> headings_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::size_t> widths_;
  std::vector<bool> numeric_;
  bool headings_printed_ = false;
};

// Draws a bar with the time left on standard error, if that is a terminal and the work takes more than a moment. The
// bar is erased when the object is destroyed. At most one may exist at a time.
class ProgressBar {
 public:
  // `unit` is an English plural noun, such as "fixtures". The sentence "cli.unit.<unit>" translates it.
  explicit ProgressBar(std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::int64_t done, std::int64_t total, std::string_view remark = "");
  // Shows only how much is done, for work of unknown length.
  void show_count(std::int64_t done);
  // Shows work of unknown length, as a mark that lies `share` of the way from the label `low` to the label `high`.
  void show_between(std::string_view low, double share, std::string_view high, const std::string& words);

 private:
  using Steady = std::chrono::steady_clock;

  bool start_redraw();

  std::string unit_;
  bool can_draw_;
  Steady::time_point began_ = Steady::now();
  Steady::time_point shown_ = began_;
  std::int64_t done_at_first_ = -1;
};

// Formats a duration in one unit, such as "40 s", "12 min" or "3 h".
std::string rough_duration(std::chrono::duration<double> time);

}  // namespace liga::cli
