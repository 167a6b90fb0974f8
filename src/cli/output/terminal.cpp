#include "output/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "liga/core/assert.hpp"
#include "liga/core/error.hpp"
#include "liga/core/unicode.hpp"

namespace liga::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery{100};
constexpr std::chrono::milliseconds kFirstDrawAfter{400};

bool bar_is_showing = false;

bool can_draw_on(int stream) {
  const char* kind = std::getenv("TERM");
  return ::isatty(stream) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void write_stderr(std::string_view bytes) { (void)std::fwrite(bytes.data(), 1, bytes.size(), stderr); }

void clear_bar() {
  if (std::exchange(bar_is_showing, false)) write_stderr("\r\x1b[K");
}

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw OutputClosed();
  throw_host_error("write to standard output", errno);
}

std::string bold(const std::string& line) {
  const char* plain = std::getenv("NO_COLOR");
  return can_draw_on(STDOUT_FILENO) && (plain == nullptr || *plain == '\0') ? "\x1b[1m" + line + "\x1b[0m" : line;
}

// JSON escapes only the control characters below a space, but a terminal also obeys DEL, the C1 controls and
// direction overrides. JSON that has any of those is therefore printed to a terminal in ASCII.
std::string for_terminal(const std::string& json) {
  if (!output_is_terminal() || printable(json) == json) return json;
  return dump_ascii(parse_json(json));
}

std::int64_t columns() {
  winsize window{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

void redraw(const std::string& line) {
  write_stderr("\r" + to_utf8(line.substr(0, columns() - 1)) + "\x1b[K");
  bar_is_showing = true;
}

}  // namespace

void print_raw(std::string_view bytes) {
  clear_bar();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) output_failed();
}

void print(std::string_view text) { print_raw(printable_lines(text)); }

void print_json(const Json& value) { print_raw(for_terminal(dump(value)) + '\n'); }

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

bool output_is_terminal() {
  static const bool terminal = ::isatty(STDOUT_FILENO) != 0;
  return terminal;
}

void print_stderr(std::string_view text) {
  (void)std::fflush(stdout);
  clear_bar();
  write_stderr(printable_lines(text));
}

void warn(const Message& message) { print_stderr("liga: " + say(message) + '\n'); }

void JsonArrayPrinter::add(const Json& item) {
  print_raw((std::exchange(begun_, true) ? ",\n" : "[") + for_terminal(dump(item)));
}

void JsonArrayPrinter::end() const { print_raw(begun_ ? "]\n" : "[]\n"); }

TextTable::TextTable(std::vector<std::string> headings)
    : headings_(std::move(headings)), widths_(headings_.size()), numeric_(headings_.size(), true) {
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    headings_[column] = printable(headings_[column]);
    widths_[column] = display_width(headings_[column]);
  }
}

void TextTable::add(std::vector<std::string> cells) {
  LIGA_ASSERT(cells.size() == headings_.size());
  static const std::string number_characters = "0123456789+-.:/" + say_number(".");
  for (std::size_t column = 0; column < cells.size(); ++column) {
    std::string& cell = cells[column] = printable(cells[column]);
    widths_[column] = std::max(widths_[column], display_width(cell));
    if (cell.find_first_not_of(number_characters) != std::string::npos) numeric_[column] = false;
  }
  rows_.push_back(std::move(cells));
}

std::string TextTable::line_of(const std::vector<std::string>& cells) const {
  std::string line;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string padding(widths_[column] - display_width(cells[column]), ' ');
    line += (numeric_[column] ? padding + cells[column] : cells[column] + padding) + "  ";
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line;
}

void TextTable::print() {
  if (!std::exchange(headings_printed_, true)) print_raw(bold(line_of(headings_)) + '\n');
  for (const std::vector<std::string>& row : std::exchange(rows_, {})) print_raw(line_of(row) + '\n');
}

std::string TextTable::text() const {
  std::string lines = line_of(headings_) + '\n';
  for (const std::vector<std::string>& row : rows_) lines += line_of(row) + '\n';
  return lines;
}

ProgressBar::ProgressBar(std::string unit) : unit_(std::move(unit)), can_draw_(can_draw_on(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() { clear_bar(); }

bool ProgressBar::start_redraw() {
  const Steady::time_point now = Steady::now();
  if (!can_draw_ || now - began_ < kFirstDrawAfter || now - shown_ < kRedrawEvery) return false;
  shown_ = now;
  return true;
}

void ProgressBar::show_between(std::string_view low, double share, std::string_view high, const std::string& words) {
  if (!start_redraw()) return;
  std::string track = "..........|..........";
  track[std::lround(share * static_cast<double>(track.size() - 1))] = '#';
  redraw(fmt::format("{} [{}] {}  {}", low, track, high, words));
}

void ProgressBar::show(std::int64_t done, std::int64_t total, std::string_view remark) {
  if (total <= 0) return;
  if (done_at_first_ < 0) done_at_first_ = done;
  if (!start_redraw()) return;
  std::string words = fmt::format(" {}/{} {}", done, total, say_word("unit", unit_));
  if (done > done_at_first_) {
    const double left = static_cast<double>(total - done) / static_cast<double>(done - done_at_first_);
    words += ", " + say("cli.time_left", {{"time", rough_duration((shown_ - began_) * left)}});
  }
  if (!remark.empty()) words += fmt::format(", {}", remark);

  const auto width = std::clamp<std::int64_t>(columns() - std::ssize(words) - 3, 0, 30);
  const auto filled = std::clamp<std::int64_t>(width * done / total, 0, width);
  redraw("[" + std::string(filled, '#') + std::string(width - filled, '.') + "]" + words);
}

void ProgressBar::show_count(std::int64_t done) {
  if (start_redraw()) redraw(fmt::format("{} {}", done, say_word("unit", unit_)));
}

std::string rough_duration(std::chrono::duration<double> time) {
  const double seconds = std::ceil(time.count());
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace liga::cli
