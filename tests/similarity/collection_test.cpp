#include "liga/similarity/collection.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "liga/admission/reading/tokens.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"

namespace liga::similarity {
namespace {

using admission::CodeFiles;

CodeFiles shipped(const std::string& path) {
  return admission::CodeReader(sandbox::Protection::on).code_in({path, resource("bots/" + path)});
}

const std::vector<std::string> kUnrelated = {"blef/fox.cpp",     "blef/counter.cpp",  "septica/house.cpp",
                                             "bridge/house.cpp", "holdem/equity.cpp", "holdem/starter.py",
                                             "bridge/starter.py"};

std::vector<SimilarPair> pairs_among_unrelated(std::vector<CodeFiles> entries,
                                               const std::vector<CodeFiles>& starters = {}) {
  for (const std::string& path : kUnrelated) {
    if (entries.front().front().path != path) entries.push_back(shipped(path));
  }
  return EntryCollection(std::move(entries), starters).pairs();
}

// Changes every literal number, and every name that is no word of the language.
std::string renamed(const admission::CodeFile& file) {
  const std::set<std::string_view> own = {"stake", "bid", "cards", "chips", "hand",
                                          "line",  "top", "low",   "raise", "words"};
  std::string text;
  const char* copied = file.text.data();
  for (const admission::Token& token : admission::tokens_of(file.text, file.syntax)) {
    text.append(copied, token.text.data()).append(token.text);
    text += own.contains(token.text) ? "_moje" : parse_integer(token.text) ? "7" : "";
    copied = token.text.data() + token.text.size();
  }
  return text;
}

TEST(Similarity, RenamingHidesNothingInAnyLanguage) {
  for (const char* path : {"blef/starter.c", "blef/starter.cs", "blef/starter.go", "blef/Starter.java",
                           "blef/starter.js", "blef/starter.pas", "blef/starter.py", "blef/starter.rs"}) {
    const CodeFiles original = shipped(path);
    CodeFiles copy = original;
    copy.at(0).text = renamed(original.at(0));
    ASSERT_NE(copy[0].text, original[0].text) << path;
    const SimilarPair first = pairs_among_unrelated({original, copy}).at(0);
    EXPECT_EQ(std::pair(first.first, first.second), (std::pair<std::size_t, std::size_t>(0, 1))) << path;
    EXPECT_GT(first.similarity, 0.9) << path;
  }
}

TEST(Similarity, ACopyThatIsSplitReorderedAndPaddedComesFirst) {
  const CodeFiles original = shipped("septica/house.cpp");
  const std::string text = renamed(original.at(0));
  const std::size_t middle = text.find("\n}\n", text.size() / 2) + 3;
  const CodeFiles copy = {{"a.cpp", text.substr(middle), "c"},
                          {"dead.cpp", std::string(resource("bots/blef/master.cpp")).substr(0, text.size()), "c"},
                          {"b.hpp", text.substr(0, middle), "c"}};
  const std::vector<SimilarPair> pairs = pairs_among_unrelated({original, copy});
  EXPECT_EQ(std::pair(pairs.at(0).first, pairs.at(0).second), (std::pair<std::size_t, std::size_t>(0, 1)));
  EXPECT_GT(pairs.at(0).similarity, 0.6);

  const std::vector<MarkedFile> files = EntryCollection({original, copy}, {}).marked(1, 0);
  const auto marked_share = [&](std::size_t file) {
    const auto& lines = files.at(file).lines;
    const auto is_marked = [](const MarkedFile::Line& line) { return line.match.has_value(); };
    return static_cast<double>(std::ranges::count_if(lines, is_marked)) / static_cast<double>(lines.size());
  };
  EXPECT_GT(marked_share(0), 0.8);
  EXPECT_LT(marked_share(1), 0.3);
}

TEST(Similarity, AStarterAndCodeThatManyShareCountForNothing) {
  const CodeFiles starter = shipped("bridge/house.cpp");
  const auto with_starter = [&](const std::string& own) {
    CodeFiles code = starter;
    code.push_back(shipped(own).at(0));
    return code;
  };
  const auto similarity_of = [](const EntryCollection& collection) {
    const std::vector<SimilarPair> pairs = collection.pairs();
    const auto is_first_two = [](const SimilarPair& pair) { return pair.first == 0 && pair.second == 1; };
    const auto found = std::ranges::find_if(pairs, is_first_two);
    return found == pairs.end() ? 0 : found->similarity;
  };
  std::vector<CodeFiles> entries = {with_starter("blef/fox.cpp"), with_starter("holdem/starter.py")};
  EXPECT_GT(similarity_of({entries, {}}), 0.5);
  EXPECT_LT(similarity_of({entries, {starter}}), 0.1);
  entries.resize(8, starter);
  EXPECT_LT(similarity_of({entries, {}}), 0.1);
  EXPECT_TRUE(EntryCollection({starter, starter}, {starter}).pairs().empty());
}

}  // namespace
}  // namespace liga::similarity
