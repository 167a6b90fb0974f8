#include "liga/admission/listing.hpp"

#include <algorithm>
#include <utility>

#include "liga/admission/reading/code_reader.hpp"
#include "liga/core/log.hpp"
#include "liga/core/text.hpp"
#include "reading/refuse_file.hpp"

namespace liga::admission {
namespace {

constexpr std::size_t kMostText = 256 * kKiB;
constexpr std::size_t kMostLines = 6000;
constexpr std::size_t kLargestArchive = 4 * kMiB;

std::vector<File> files_in(const Upload& upload, sandbox::Protection protection) {
  if (upload.content.size() > kLargestArchive) return {};
  try {
    return CodeReader(protection).files_in(upload);
  } catch (const Refusal&) {
    return {};
  } catch (const HostError& error) {
    log::warning(std::string("cannot list an archive: ") + error.what());
    return {};
  }
}

// A tool may give a longer path, and a lone file may have been built under another name.
SourceListing* listing_of(std::vector<SourceListing>& listings, std::string_view file) {
  for (SourceListing& listing : listings) {
    if (file == listing.path || file.ends_with("/" + listing.path)) return &listing;
  }
  return listings.size() == 1 && !file.starts_with("/usr/") && !file.starts_with('<') ? &listings.front() : nullptr;
}

void add_remark(std::vector<SourceListing>& listings, std::string_view file, LineRemark remark) {
  if (SourceListing* listing = listing_of(listings, file)) listing->remarks.push_back(std::move(remark));
}

// A name such as "bot (1).cpp" may have a bracket of its own, so a line number counts only after the file's ending.
std::size_t end_of_file_name(std::string_view line) {
  const std::size_t colon = line.find(':');
  const std::size_t ending = line.rfind('.', colon);
  return ending == std::string_view::npos ? colon : std::min(colon, line.find('(', ending));
}

// Returns whether the line is a compiler's error or warning.
bool add_compiler_remark(std::vector<SourceListing>& listings, std::string_view line) {
  const std::size_t file_end = end_of_file_name(line);
  if (file_end == std::string_view::npos || line.starts_with(' ')) return false;
  std::string_view rest = line.substr(file_end + 1);
  const auto number = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
  rest.remove_prefix(std::min(rest.find_first_not_of("0123456789:,) "), rest.size()));
  const std::string kind = ascii_lower(rest.substr(0, rest.find(": ")));
  const bool has_kind = kind.starts_with("error") || kind.starts_with("fatal") || kind.starts_with("warning");
  const std::string_view file = line.substr(0, file_end);
  if (!number || (!has_kind && !file.ends_with(".go"))) return false;
  if (has_kind) rest.remove_prefix(std::min(kind.size() + 2, rest.size()));
  add_remark(listings, file, {*number, !kind.starts_with("warning"), std::string(rest)});
  return true;
}

// Compilers write "FILE:LINE[:COLUMN]: error: ..." or "FILE(LINE,COLUMN) Error: ...", and Go's leaves "error" out.
// Python writes 'File "FILE", line LINE', and the error last.
void add_remarks_from_output(std::vector<SourceListing>& listings, const std::string& output, bool is_error) {
  std::string_view frame;
  std::int64_t frame_line = 0;
  for (const std::string_view line : split(output, '\n')) {
    if (add_compiler_remark(listings, line)) continue;
    if (const std::size_t mark = line.find("\", line "); mark != std::string_view::npos) {
      const std::size_t open = line.find('"') + 1;
      const std::string_view rest = line.substr(mark + 8);
      const std::string_view file = line.substr(open, mark - std::min(open, mark));
      if (listing_of(listings, file) == nullptr) continue;
      frame = file;
      frame_line = parse_integer(rest.substr(0, rest.find(','))).value_or(0);
    } else if (!frame.empty() && !line.empty() && !line.starts_with(' ')) {
      add_remark(listings, std::exchange(frame, {}), {frame_line, is_error, std::string(line)});
    }
  }
}

void add_remarks(std::vector<SourceListing>& listings, const Message& message, bool is_error, Locale locale) {
  const auto argument = [&](std::string_view name) {
    const auto found = std::ranges::find(message.arguments, name, &Message::Argument::name);
    return found == message.arguments.end() ? std::string() : found->text(locale);
  };
  if (const auto line = parse_integer(argument("line")); line && !argument("file").empty()) {
    const std::string text = message.text(locale);
    const bool quotes_line = message.code == "crash.place";
    add_remark(listings, argument("file"), {*line, is_error, quotes_line ? text.substr(0, text.find(":\n")) : text});
  }
  // Standard error is quoted with an indent.
  add_remarks_from_output(listings, argument("diagnostics") + replace_all('\n' + argument("text"), "\n  ", "\n"),
                          is_error);
}

}  // namespace

std::vector<SourceListing> listings_of(const Upload& upload, const Verdict& verdict, Locale locale,
                                       sandbox::Protection protection) {
  std::vector<SourceListing> listings;
  std::size_t bytes = 0;
  std::size_t lines = 0;
  for (const File& file : files_in(upload, protection)) {
    if (bytes + file.content.size() > kMostText || wrong_kind_reason(file)) continue;
    auto text = text_in(file);
    if (!text || lines + std::ranges::count(*text, '\n') > kMostLines) continue;
    bytes += file.content.size();
    lines += std::ranges::count(*text, '\n');
    listings.push_back({file.path, std::move(*text)});
  }
  for (const Message& message : verdict.explanation) add_remarks(listings, message, !verdict.admitted(), locale);
  for (const Message& message : verdict.warnings) add_remarks(listings, message, false, locale);
  return listings;
}

}  // namespace liga::admission
