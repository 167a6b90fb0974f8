#include "liga/admission/reading/code_reader.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "reading/archive.hpp"
#include "reading/file_kind.hpp"
#include "reading/recognition.hpp"
#include "reading/refused.hpp"
#include "reading/source_text.hpp"

namespace liga::admission {
namespace {

const referee::Language* language_of_path(const std::string& path) {
  const auto found = std::ranges::find_if(referee::languages(), [&](const referee::Language& language) {
    return role_of(path, language) != FileRole::other;
  });
  return found == referee::languages().end() ? nullptr : &*found;
}

}  // namespace

std::optional<std::string> text_in(const File& file) {
  try {
    const std::string bytes = read_source_file(file).content;
    if (contains(bytes, std::string_view("\0", 1))) return std::nullopt;
    return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
  } catch (const Refused&) {
    return std::nullopt;
  }
}

std::vector<File> CodeReader::files_in(const Upload& upload) {
  // Looking at a file's bytes is slow, and needless for one that is named as source code and begins like text.
  const bool is_source = language_of_path(upload.filename) != nullptr && text_in({"", upload.content.part(0, kKiB)});
  if (is_source || !is_archive(upload.content)) return {{upload.filename, upload.content}};
  if (!sandbox_) sandbox_.emplace(protection_);
  try {
    return unpack(*sandbox_, {upload.filename, upload.content}, Links::skip).files;
  } catch (const Refused& refused) {
    throw Refusal(one_to_a_line(refused.reasons));
  }
}

CodeFiles CodeReader::code_in(const Upload& upload) {
  std::vector<File> files;
  try {
    files = files_in(upload);
  } catch (const Refusal&) {
    return {};
  }
  CodeFiles code;
  std::uint64_t size = 0;
  std::ranges::stable_sort(files, {}, [](const File& file) { return file.content.size(); });
  for (const File& file : files) {
    const referee::Language* language = language_of_path(file.path);
    if (language == nullptr && files.size() > 1) continue;
    if (size + file.content.size() > kMostCode) {
      if (language != nullptr) code.push_back({file.path, "", language->syntax, true});
      continue;
    }
    auto text = text_in(file);
    if (!text) continue;
    if (language == nullptr) language = recognise({file.path, *text});
    size += file.content.size();
    code.push_back({file.path, std::move(*text), language != nullptr ? language->syntax : "braces"});
  }
  std::ranges::sort(code, {}, &CodeFile::path);
  return code;
}

}  // namespace liga::admission
