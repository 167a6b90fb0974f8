#pragma once

#include <optional>
#include <string>
#include <vector>

#include "liga/admission/reading/upload.hpp"
#include "liga/sandbox/sandbox.hpp"

namespace liga::admission {

// One file of source code, as a plain value.
struct CodeFile {
  std::string path;
  std::string text;        // the source's own bytes, with plain line feeds
  std::string syntax;      // a Language::syntax
  bool is_unread = false;  // the file did not fit within CodeReader::kMostCode, so `text` is empty
};
using CodeFiles = std::vector<CodeFile>;

// Reads uploads without building them. Archives are unpacked in a sandbox, which is started when the first one is met.
// One thread uses the reader. It throws HostError if the sandbox fails.
class CodeReader {
 public:
  // An upload's code is read up to this size, the smallest files first.
  static constexpr std::uint64_t kMostCode = 2 * kMiB;

  explicit CodeReader(sandbox::Protection protection) : protection_(protection) {}

  // Returns the files of an archive, or the upload itself if it is no archive. Throws Refusal for a damaged archive.
  std::vector<File> files_in(const Upload& upload);
  // Returns a lone file of text, or those files of an archive that are in a known language. An executable or a damaged
  // archive has no code.
  CodeFiles code_in(const Upload& upload);

 private:
  sandbox::Protection protection_;
  std::optional<sandbox::Sandbox> sandbox_;
};

// Returns a file's text with plain line feeds, or nothing if it is not text.
std::optional<std::string> text_in(const File& file);

}  // namespace liga::admission
