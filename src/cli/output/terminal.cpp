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

#include "liga/core/error.hpp"
#include "liga/core/unicode.hpp"

namespace liga::cli {
namespace {

constexpr std::chrono::milliseconds kRedrawEvery{100};
constexpr std::chrono::milliseconds kQuietFor{400};

bool bar_is_showing = false;

bool can_draw_on(int stream) {
  const char* kind = std::getenv("TERM");
  return ::isatty(stream) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void to_errors(std::string_view bytes) { (void)std::fwrite(bytes.data(), 1, bytes.size(), stderr); }

void clear_bar() {
  if (std::exchange(bar_is_showing, false)) to_errors("\r\x1b[K");
}

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw ReaderGone();
  throw_host_error("write to standard output", errno);
}

std::string bold(const std::string& line) {
  const char* plain = std::getenv("NO_COLOR");
  return can_draw_on(STDOUT_FILENO) && (plain == nullptr || *plain == '\0') ? "\x1b[1m" + line + "\x1b[0m" : line;
}

// JSON escapes only the controls below a space. A terminal also obeys DEL, the C1 controls and direction overrides.
std::string for_terminal(const std::string& json) {
  if (!output_is_terminal() || printable(json) == json) return json;
  return dump_ascii(parse_json(json));
}

std::int64_t columns() {
  winsize window{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

void redraw(const std::string& line) {
  to_errors("\r" + to_utf8(line.substr(0, columns() - 1)) + "\x1b[K");
  bar_is_showing = true;
}

}  // namespace

void print_exactly(std::string_view bytes) {
  clear_bar();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) output_failed();
}

void print(std::string_view text) { print_exactly(printable_lines(text)); }

void print_json(const Json& value) { print_exactly(for_terminal(dump(value)) + '\n'); }

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

bool output_is_terminal() {
  static const bool terminal = ::isatty(STDOUT_FILENO) != 0;
  return terminal;
}

void tell(std::string_view text) {
  (void)std::fflush(stdout);
  clear_bar();
  to_errors(printable_lines(text));
}

void JsonList::add(const Json& item) {
  print_exactly((std::exchange(begun_, true) ? ",\n" : "[") + for_terminal(dump(item)));
}

void JsonList::end() const { print_exactly(begun_ ? "]\n" : "[]\n"); }

TextTable::TextTable(std::vector<std::string> headings)
    : headings_(std::move(headings)), widths_(headings_.size()), numeric_(headings_.size(), true) {
  for (std::size_t column = 0; column < headings_.size(); ++column) {
    headings_[column] = printable(headings_[column]);
    widths_[column] = display_width(headings_[column]);
  }
}

void TextTable::add(std::vector<std::string> cells) {
  LIGA_ASSERT(cells.size() == headings_.size());
  for (std::size_t column = 0; column < cells.size(); ++column) {
    std::string& cell = cells[column] = printable(cells[column]);
    widths_[column] = std::max(widths_[column], display_width(cell));
    if (cell.find_first_not_of("0123456789+-.:/") != std::string::npos) numeric_[column] = false;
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
  if (!std::exchange(headed_, true)) print_exactly(bold(line_of(headings_)) + '\n');
  for (const std::vector<std::string>& row : std::exchange(rows_, {})) print_exactly(line_of(row) + '\n');
}

std::string TextTable::text() const {
  std::string lines = line_of(headings_) + '\n';
  for (const std::vector<std::string>& row : rows_) lines += line_of(row) + '\n';
  return lines;
}

Progress::Progress(std::string unit) : unit_(std::move(unit)), wanted_(can_draw_on(STDERR_FILENO)) {}

Progress::~Progress() { clear_bar(); }

bool Progress::is_due() {
  const Steady::time_point now = Steady::now();
  if (!wanted_ || now - began_ < kQuietFor || now - shown_ < kRedrawEvery) return false;
  shown_ = now;
  return true;
}

void Progress::show_between(std::string_view low, double share, std::string_view high, const std::string& words) {
  if (!is_due()) return;
  std::string track = "..........|..........";
  track[std::lround(share * static_cast<double>(track.size() - 1))] = '#';
  redraw(fmt::format("{} [{}] {}  {}", low, track, high, words));
}

void Progress::show(std::int64_t done, std::int64_t total) {
  if (total <= 0) return;
  if (done_at_first_ < 0) done_at_first_ = done;
  if (!is_due()) return;
  std::string words = fmt::format(" {}/{} {}", done, total, unit_);
  if (done > done_at_first_) {
    words +=
        ", " +
        roughly((shown_ - began_) * (static_cast<double>(total - done) / static_cast<double>(done - done_at_first_))) +
        " left";
  }

  const auto width = std::clamp<std::int64_t>(columns() - std::ssize(words) - 3, 0, 30);
  const auto filled = std::clamp<std::int64_t>(width * done / total, 0, width);
  redraw("[" + std::string(filled, '#') + std::string(width - filled, '.') + "]" + words);
}

std::string roughly(std::chrono::duration<double> time) {
  const double seconds = std::ceil(time.count());
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace liga::cli
