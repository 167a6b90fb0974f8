#include "reading/recognition.hpp"

#include <algorithm>
#include <map>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/text.hpp"
#include "reading/project_file.hpp"
#include "reading/test_paths.hpp"

namespace liga::admission {
namespace {

using referee::Language;
using referee::languages;

// Notepad adds ".txt" to the name that it is given, and some sites add the language's version, as in ".cpp17".
std::string extension_of(const std::string& path) {
  fs::path lower = ascii_lower(path);
  if (lower.extension() == ".txt") lower.replace_extension();
  const std::string extension = lower.extension();
  return extension.substr(0, extension.find_last_not_of("0123456789") + 1);
}

bool lists(const Language::Words& words, const std::string& word) { return std::ranges::count(words, word) != 0; }

const Language* find(const auto& test) {
  const auto found = std::ranges::find_if(languages(), test);
  return found == languages().end() ? nullptr : &*found;
}

const Language* by_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return find([&](const Language& language) { return lists(language.extensions, extension); });
}

const Language* subset_of(const Language& wider) {
  return find([&](const Language& language) { return language.name == wider.superset_of; });
}

const Language* superset_of(const Language& narrower) {
  return find([&](const Language& language) { return language.superset_of == narrower.name; });
}

// A first line that names an interpreter outweighs everything else.
std::size_t signs_of(const Language& language, std::string_view text) {
  constexpr std::size_t kDecisive = 100;
  const std::string_view first_line = text.substr(0, text.find('\n'));
  std::size_t count = 0;
  for (const std::string_view sign : language.signs) {
    if (sign.starts_with("#!")) {
      count += first_line.starts_with("#!") && contains(first_line, sign.substr(2)) ? kDecisive : 0;
    } else {
      count += contains(text, sign) ? 1 : 0;
    }
  }
  return count;
}

const Language* superset_if_used(const Language* language, std::string_view text) {
  const Language* wider = language != nullptr ? superset_of(*language) : nullptr;
  if (wider == nullptr) return language;
  // A comment or a string that mentions the wider language is no sign of it.
  std::string code;
  for (const Token& token : tokens_of(text, wider->syntax))
    code += token.kind == Token::Kind::literal ? "0" : token.text;
  const auto shows = [&](const std::string& sign) { return contains(code, replace_all(sign, " ", "")); };
  return std::ranges::any_of(wider->signs, shows) ? wider : language;
}

}  // namespace

const Language* recognise(const SourceFile& file) {
  const auto score = [&](const Language& language) {
    const Language* narrower = subset_of(language);
    const std::size_t own = signs_of(language, file.content);
    return own + (narrower != nullptr && own > 0 ? signs_of(*narrower, file.content) : 0);
  };
  const auto best = std::ranges::max_element(languages(), {}, score);
  const Language* named = by_extension(file.path);
  if (named == nullptr)
    return best != languages().end() && score(*best) >= 2 ? superset_if_used(&*best, file.content) : nullptr;
  const bool misnamed = score(*best) >= 2 * score(*named) + 2 && best->name != named->superset_of;
  return superset_if_used(misnamed ? &*best : named, file.content);
}

const Language* main_language(const std::vector<File>& files) {
  // A language whose code reads the input is the bot's, whatever else the project is written in.
  struct Claim {
    bool reads_input = false;
    bool has_project_file = false;
    std::uint64_t bytes = 0;

    auto operator<=>(const Claim&) const = default;
  };
  std::map<const Language*, Claim> claims;
  for (const File& file : files) {
    const Language* language = by_extension(file.path);
    if (language == nullptr) continue;
    const std::string start = read_source_file({file.path, file.content.part(0, kMiB)}).content;
    language = superset_if_used(language, start);
    Claim& claim = claims[language];
    // Beside other code, a shell script is most likely only how the author built that code.
    if (language->syntax == "shell") continue;
    claim.bytes += file.content.size() + 1;
    claim.has_project_file = std::ranges::count(files, language->project.file, &File::path) != 0;
    if (claim.reads_input || is_test_path(file.path) || matches_any(language->leave_out, file.path)) continue;
    const std::string text = comparable_text(start, language->syntax);
    claim.reads_input =
        first_use_of_any(tokens_of(text, language->syntax), language->reads_input, language->syntax) != nullptr;
  }
  if (claims.empty()) return nullptr;
  const Language* best = std::ranges::max_element(claims, {}, [](const auto& entry) { return entry.second; })->first;
  const Language* wider = superset_of(*best);
  return claims.contains(wider) ? wider : best;
}

FileRole role_of(const std::string& path, const Language& language) {
  const std::string extension = extension_of(path);
  const Language* narrower = subset_of(language);
  if (lists(language.extensions, extension) || (narrower != nullptr && lists(narrower->extensions, extension)))
    return FileRole::unit;
  return lists(language.headers, extension) ? FileRole::header : FileRole::other;
}

std::string language_titles() {
  std::vector<std::string> titles;
  for (const Language& language : languages()) {
    if (language.is_offered() && language.syntax != "shell") titles.push_back(language.title);
  }
  return join(titles, ", ");
}

}  // namespace liga::admission
