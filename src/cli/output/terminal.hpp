#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "liga/model/json.hpp"

// Results go to standard output, and everything else to standard error. Only the main thread calls these.
namespace liga::cli {

// Whatever was reading standard output, such as `head`, has finished.
class ReaderGone : public std::exception {};

// Escapes whatever could steer a terminal, keeping line ends and tabs.
void print(std::string_view text);
void print_json(const Json& value);
// For a program or a file to read, byte for byte.
void print_exactly(std::string_view bytes);
void flush_output();
bool output_is_terminal();

// To standard error, escaped like print().
void tell(std::string_view text);

// Prints a JSON array item by item.
class JsonList {
 public:
  void add(const Json& item);
  void end() const;

 private:
  bool begun_ = false;
};

// Columns that line up whatever the script. A column whose cells are all numbers is set to the right.
class TextTable {
 public:
  explicit TextTable(std::vector<std::string> headings);

  void add(std::vector<std::string> cells);
  // Prints the rows that have been added since the last call, under the headings the first time.
  void print();
  // The headings and the rows that are not yet printed, without any styling.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t unprinted() const { return rows_.size(); }

 private:
  [[nodiscard]] std::string line_of(const std::vector<std::string>& cells) const;

  std::vector<std::string> headings_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::size_t> widths_;
  std::vector<bool> numeric_;
  bool headed_ = false;
};

// A bar with the time left, on standard error if that is a terminal and the work takes more than a moment.
class Progress {
 public:
  // `unit` is plural.
  explicit Progress(std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::int64_t done, std::int64_t total);
  // For work that has no known length: a mark `share` of the way between two ends.
  void show_between(std::string_view low, double share, std::string_view high, const std::string& words);

 private:
  using Steady = std::chrono::steady_clock;

  bool is_due();

  std::string unit_;
  bool wanted_;
  Steady::time_point began_ = Steady::now();
  Steady::time_point shown_ = began_;
  std::int64_t done_at_first_ = -1;
};

// "40 s", "12 min" or "3 h".
std::string roughly(std::chrono::duration<double> time);

}  // namespace liga::cli
