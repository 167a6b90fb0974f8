#include "reading/include_names.hpp"

#include <algorithm>
#include <optional>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/text.hpp"
#include "reading/test_paths.hpp"

namespace liga::admission {
namespace {

// The name in an #include. It points into its file's text.
struct IncludedName {
  std::string_view text;
  bool in_quotes = false;

  [[nodiscard]] std::string spelling() const { return ascii_lower(replace_all(text, "\\", "/")); }
};

std::vector<IncludedName> names_included_in(const SourceFile& file) {
  std::vector<IncludedName> names;
  const std::vector<Token> tokens = tokens_of(file.content, "c");
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!tokens_match(tokens, at, {"#", "include"})) continue;
    const std::string_view first = tokens[at + 2].text;
    if (first.size() > 2 && first.starts_with('"') && first.ends_with('"'))
      names.push_back({first.substr(1, first.size() - 2), true});
    for (std::size_t end = at + 3; first == "<" && end < std::min(tokens.size(), at + 32); ++end) {
      if (tokens[end].text != ">" || tokens[end].line != tokens[at].line) continue;
      names.push_back({{first.data() + 1, tokens[end].text.data()}});
      break;
    }
  }
  return names;
}

// Windows writes a zip's names in one code page and a source's text in another, and says which in neither. So only the
// places of the letters outside ASCII can be compared.
std::string with_other_letters_blanked(std::string_view path) {
  std::string blanked;
  for (const char byte : ascii_lower(path)) {
    if ((byte & 0x80) == 0 || !blanked.ends_with('\x80')) blanked += (byte & 0x80) == 0 ? byte : '\x80';
  }
  return blanked;
}

class OwnFiles {
 public:
  OwnFiles(const std::vector<SourceFile>& code, const std::vector<File>& other) {
    for (const SourceFile& file : code) add(file.path);
    for (const File& file : other) add(file.path);
  }

  // Returns the path of the upload's own file that `name` means in the file at `from`, if there is one.
  [[nodiscard]] std::optional<std::string> find(const std::string& from, const IncludedName& name) const {
    const std::string spelling = name.spelling();
    auto own = by_lower_case_.find((fs::path(ascii_lower(from)).parent_path() / spelling).lexically_normal());
    if (own == by_lower_case_.end()) own = by_lower_case_.find(spelling);
    // The compiler looks in the other folders too, but only after its own.
    if (own == by_lower_case_.end() && name.in_quotes)
      own =
          std::ranges::find_if(by_lower_case_, [&](const auto& path) { return path.first.ends_with('/' + spelling); });
    return own == by_lower_case_.end() ? std::nullopt : std::optional(own->second);
  }

  // Returns the only file whose name differs from that of `path` in no more than its letters outside ASCII.
  [[nodiscard]] std::optional<std::string> find_in_other_encoding(const fs::path& path) const {
    const auto [first, last] = by_blanked_name_.equal_range(with_other_letters_blanked(path.filename().native()));
    return std::distance(first, last) == 1 ? std::optional(first->second) : std::nullopt;
  }

 private:
  void add(const std::string& path) {
    by_lower_case_[ascii_lower(path)] = path;
    const std::string blanked = with_other_letters_blanked(fs::path(path).filename().native());
    if (contains(with_other_letters_blanked(path), "\x80")) by_blanked_name_.emplace(blanked, path);
  }

  std::map<std::string, std::string> by_lower_case_;
  std::multimap<std::string, std::string> by_blanked_name_;
};

void respell(SourceFile& file, const IncludedName& name, const std::optional<std::string>& own) {
  std::string spelling = name.spelling();
  if (own) {
    const std::size_t length =
        ascii_lower(*own).ends_with(spelling) ? spelling.size() : fs::path(spelling).filename().native().size();
    spelling.replace(spelling.size() - length, length, own->substr(own->size() - length));
  } else if (contains(spelling, "/") && !spelling.starts_with("bits/")) {
    return;
  }
  std::ranges::copy(spelling, file.content.begin() + (name.text.data() - file.content.data()));
}

}  // namespace

std::set<std::string> files_included_in(const Sources& sources) {
  const OwnFiles files(sources.code, sources.other);
  std::set<std::string> included;
  const bool has_own_start = std::ranges::any_of(
      sources.code, [](const SourceFile& file) { return !is_test_path(file.path) && contains(file.content, "main"); });
  for (const SourceFile& file : sources.code) {
    if (is_test_path(file.path) && has_own_start) continue;
    for (const IncludedName& name : names_included_in(file)) {
      if (auto own = files.find(file.path, name)) included.insert(std::move(*own));
    }
  }
  return included;
}

void fix_up_includes(std::vector<SourceFile>& code, std::vector<File>& other) {
  const OwnFiles files(code, other);
  std::map<std::string, std::string> originals_of_copies;
  for (SourceFile& file : code) {
    for (const IncludedName& name : names_included_in(file)) {
      const std::optional<std::string> own = files.find(file.path, name);
      respell(file, name, own);
      const std::string wanted = (fs::path(file.path).parent_path() / name.text).lexically_normal();
      const auto similar = own || !stays_inside(wanted) ? std::nullopt : files.find_in_other_encoding(wanted);
      if (similar) originals_of_copies[wanted] = *similar;
    }
  }
  for (const auto& [copy, original] : originals_of_copies) {
    const auto source = std::ranges::find(code, original, &SourceFile::path);
    other.push_back(
        {copy, source != code.end() ? source->content : std::ranges::find(other, original, &File::path)->content});
  }
}

}  // namespace liga::admission
