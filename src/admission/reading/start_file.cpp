#include "reading/start_file.hpp"

#include <algorithm>
#include <array>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "reading/include_names.hpp"
#include "reading/project_file.hpp"
#include "reading/refused.hpp"
#include "reading/test_paths.hpp"

namespace liga::admission {
namespace {

using Paths = std::vector<std::string>;

// A program in one of these is not the bot, though the bot may use other files from there.
const Paths kToolFolders = {"*/tools", "*/scripts", "*/examples", "*/benches", "*/benchmarks"};
constexpr std::array<std::string_view, 4> kUsualStarts = {"__main__", "main", "bot", "index"};

std::string stem_of(const std::string& path) { return fs::path(path).stem(); }

// What the text of a project's files shows about them.
struct Survey {
  explicit Survey(const Sources& sources) {
    const referee::Language& language = *sources.language;
    for (const SourceFile& file : sources.code) {
      const std::string text = comparable_text(file.content, language.syntax);
      const std::vector<Token> tokens = tokens_of(text, language.syntax);
      if (first_use_of_any(tokens, language.starts, language.syntax) != nullptr) with_start.insert(file.path);
      if (first_use_of_any(tokens, language.reads_input, language.syntax) != nullptr) readers.insert(file.path);
      if (!is_test_path(file.path)) note_mentions(tokens, comparable_text(stem_of(file.path), language.syntax));
    }
  }

  // A file is mentioned by a name in the code, or by a path in a string.
  void note_mentions(const std::vector<Token>& tokens, const std::string& own) {
    for (const Token& token : tokens) {
      std::string word(token.text.substr(0, 255));
      if (token.kind == Token::Kind::literal && word.size() > 2 && word.find_first_of("./") != std::string::npos)
        word = stem_of(word.substr(1, word.size() - 2));
      if (token.kind != Token::Kind::mark && word != own) mentioned.insert(std::move(word));
    }
  }

  std::set<std::string> with_start;
  std::set<std::string> readers;
  std::set<std::string> mentioned = {"__init__"};
};

class StartChooser {
 public:
  explicit StartChooser(Sources& sources) : sources_(sources), language_(*sources.language), survey_(sources) {}

  void run() {
    const Paths all = possible_starts();
    Paths& starts = sources_.starts = all;
    narrow(starts, [](const std::string& path) { return !is_test_path(path); });
    narrow(starts, [](const std::string& path) { return !matches_any(kToolFolders, '/' + path); });
    if (sources_.start.empty()) sources_.start = start_declared_in(sources_.other, sources_.units);
    if (!sources_.start.empty()) starts = {sources_.start};
    sources_.start = likeliest_of(starts);

    const bool is_all_tests = !starts.empty() && std::ranges::all_of(starts, is_test_path);
    for (const std::string& unit : Paths(sources_.units)) {
      if (sources_.start.empty() ? std::ranges::count(starts, unit) != 0 : unit == sources_.start) continue;
      const bool is_other_program = std::ranges::count(all, unit) != 0 && !language_.build.keeps_sources &&
                                    (language_.syntax == "c" || !is_mentioned(unit));
      if (is_other_program || (!is_all_tests && is_unused_test(unit))) leave_out(unit);
    }
  }

 private:
  // Keeps the paths that pass the test, unless none does.
  static void narrow(Paths& paths, const auto& passes) {
    if (std::ranges::any_of(paths, passes))
      std::erase_if(paths, [&](const std::string& path) { return !passes(path); });
  }

  [[nodiscard]] bool is_mentioned(const std::string& path) const {
    return survey_.mentioned.contains(comparable_text(stem_of(path), language_.syntax));
  }

  // Any script could be started, so one counts if no other file mentions it.
  [[nodiscard]] Paths possible_starts() const {
    Paths paths;
    const bool is_script = language_.build.keeps_sources;
    const bool needs_start = is_script || std::ranges::count(language_.build.command, "{entry}") != 0;
    for (const std::string& unit : sources_.units) {
      if (survey_.with_start.contains(unit) ||
          (is_script && (!is_mentioned(unit) || usual_rank(unit) < kUsualStarts.size())))
        paths.push_back(unit);
    }
    if (!paths.empty() || !needs_start) return paths;
    paths = sources_.units;
    narrow(paths, [&](const std::string& path) { return !is_mentioned(path); });
    return paths;
  }

  static std::size_t usual_rank(const std::string& path) {
    const fs::path folder = fs::path(path).parent_path();
    const std::size_t rank = std::ranges::find(kUsualStarts, ascii_lower(stem_of(path))) - kUsualStarts.begin();
    return rank == 0 || !contains(folder.native(), "/") ? rank : kUsualStarts.size();
  }

  // A bot reads its input, which a program that trains or tunes it does not. A script's usual name comes before that.
  [[nodiscard]] std::string likeliest_of(Paths paths) const {
    const auto reads = [&](const std::string& path) { return survey_.readers.contains(path); };
    const auto nearness = [](const std::string& path) {
      return std::pair(std::ranges::count(path, '/'), usual_rank(path));
    };
    if (language_.build.keeps_sources || std::ranges::none_of(paths, reads)) {
      narrow(paths, [](const std::string& path) { return usual_rank(path) < kUsualStarts.size(); });
      if (!paths.empty() && usual_rank(paths.front()) < kUsualStarts.size()) {
        const auto best = nearness(std::ranges::min(paths, {}, nearness));
        narrow(paths, [&](const std::string& path) { return nearness(path) == best; });
      }
    }
    narrow(paths, reads);
    return paths.size() == 1 ? paths.front() : "";
  }

  [[nodiscard]] bool is_unused_test(const std::string& path) const {
    if (!is_test_path(path)) return false;
    return (is_in_test_folder(path) && !language_.build.keeps_sources) || !is_mentioned(path);
  }

  void leave_out(const std::string& path) {
    const auto file = std::ranges::find(sources_.code, path, &SourceFile::path);
    sources_.unused.push_back({path, std::move(file->content)});
    sources_.code.erase(file);
    std::erase(sources_.units, path);
    sources_.left_out.insert(path);
  }

  Sources& sources_;
  const referee::Language& language_;
  Survey survey_;
};

}  // namespace

void choose_start(Sources& sources) {
  // A file that another includes is a part of that one, whatever its ending.
  if (sources.language->syntax == "c" && sources.units.size() > 1) {
    const std::set<std::string> included = files_included_in(sources);
    std::erase_if(sources.units,
                  [&](const std::string& unit) { return unit != sources.start && included.contains(unit); });
  }
  StartChooser(sources).run();
}

void refuse_unless_one_start(const Sources& sources) {
  if (!sources.start.empty() || sources.starts.size() < 2) return;
  throw Refused(
      Message{"start.several",
              {{"files", excerpt(join(sources.starts, ", "), 300)}, {"first", printable(sources.starts.front())}}});
}

}  // namespace liga::admission
