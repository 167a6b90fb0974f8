#include "commands/bots/log_reading.hpp"

#include <fstream>
#include <memory>

#include "liga/core/bytes.hpp"
#include "liga/core/decoding.hpp"
#include "liga/core/files.hpp"
#include "liga/core/signals.hpp"
#include "liga/core/text.hpp"

namespace liga::cli {
namespace {

constexpr std::size_t kLongestLine = 16 * kMiB;

std::string decoded_line(const std::string& path, std::int64_t number, std::string_view bytes) {
  try {
    return decode(bytes);
  } catch (const DecodingError&) {
    throw Refusal(Message{"cli.log_file.not_text", {{"file", path}, {"line", number}}});
  }
}

}  // namespace

std::optional<MatchId> as_match_id(const std::string& word) {
  if (word.empty() || word.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  return MatchId{parse_integer(word).value_or(0)};
}

void read_log_file(const std::string& path, const std::function<bool(games::LoggedMatch&)>& take) {
  if (std::error_code ignored; fs::is_directory(path, ignored))
    throw UsageError(Message{"cli.log_file.folder", {{"path", path}}});
  std::ifstream file(path, std::ios::binary);
  if (const int cause = errno; !file)
    throw UsageError(Message{"file.unreadable", {{"file", path}, {"cause", errno_message(cause)}}});
  games::LogParser parser(path);
  // The buffer is not cleared, so only as much of it as the longest line needs is ever in memory.
  const auto buffer = std::make_unique_for_overwrite<char[]>(kLongestLine);
  for (std::int64_t number = 0; file.getline(buffer.get(), kLongestLine);) {
    throw_if_interrupted();
    // A line may also end in a carriage return, with or without a line feed.
    const std::string_view text(buffer.get(), file.gcount() - (file.eof() ? 0 : 1));
    for (const std::string_view line : text.empty() ? std::vector{text} : split(text, '\r')) {
      if (auto logged = parser.take(decoded_line(path, ++number, line)); logged && !take(*logged)) return;
    }
  }
  if (file.bad()) throw_errno("read", path);
  if (!file.eof())
    throw Refusal(Message{"cli.log_file.long_line", {{"file", path}, {"most", std::int64_t{kLongestLine / kMiB}}}});
  parser.finish();
}

}  // namespace liga::cli
