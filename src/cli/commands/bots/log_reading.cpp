#include "commands/bots/log_reading.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>

#include "liga/core/bytes.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/files.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kLongestLine = 16 * kMiB;

// Reads a file line by line, whether its lines end in LF, CR LF or CR. It borrows the path.
class LineReader {
 public:
  explicit LineReader(const std::string& path)
      : path_(path), file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
    if (!file_) throw UsageError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  }

  // Throws Refusal for a line that is not UTF-8.
  std::optional<std::string> next() {
    const auto line = next_bytes();
    ++number_;
    try {
      return line ? std::optional(decode(*line)) : std::nullopt;
    } catch (const DecodingError&) {
      throw Refusal(
          fmt::format("{} is not a Liga log: line {} is not UTF-8 text. If another program saved the log, "
                      "save it again with the encoding UTF-8",
                      path_, number_));
    }
  }

 private:
  // The returned view is valid until the next call.
  std::optional<std::string_view> next_bytes() {
    std::size_t end = text_.find_first_of("\r\n", begin_);
    // A carriage return at the end of the block may have its line feed in the next block.
    while (end == std::string::npos || end + 1 == text_.size()) {
      text_.erase(0, std::exchange(begin_, 0));
      if (text_.size() > kLongestLine)
        throw Refusal(fmt::format("{} is not a Liga log: a line is over {} MiB", path_, kLongestLine / kMiB));
      const std::size_t searched = text_.size() - std::min<std::size_t>(text_.size(), 1);
      const bool more = read_more();
      end = std::min(text_.find_first_of("\r\n", searched), more ? std::string::npos : text_.size());
      if (!more) break;
    }
    if (begin_ >= text_.size()) return std::nullopt;
    const std::string_view line = std::string_view(text_).substr(begin_, end - begin_);
    begin_ = std::min(end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1), text_.size());
    return line;
  }

  bool read_more() {
    throw_if_interrupted();
    std::array<char, 64 * kKiB> chunk;
    const ssize_t size = TEMP_FAILURE_RETRY(::read(file_.get(), chunk.data(), chunk.size()));
    if (size < 0 && errno == EISDIR)
      throw UsageError(path_ + " is a folder, not a log; a data directory goes after --data");
    if (size < 0) throw_host_error("read " + path_, errno);
    text_.append(chunk.data(), size);
    return size > 0;
  }

  const std::string& path_;
  Descriptor file_;
  std::string text_;
  std::size_t begin_ = 0;
  std::int64_t number_ = 0;
};

}  // namespace

std::optional<MatchId> as_match_id(const std::string& word) {
  if (word.empty() || word.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  return MatchId{parse_integer(word).value_or(0)};
}

void read_log_file(const std::string& path, const std::function<bool(games::LoggedMatch&)>& take) {
  LineReader reader(path);
  games::LogParser parser(path);
  while (const auto line = reader.next()) {
    if (auto logged = parser.take(*line); logged && !take(*logged)) return;
  }
  parser.finish();
}

}  // namespace liga::cli
