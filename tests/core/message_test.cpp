#include "liga/core/message.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"

namespace liga {
namespace {

std::vector<std::string_view> between(std::string_view text, std::string_view open, std::string_view close) {
  std::vector<std::string_view> found;
  for (std::size_t start = 0; (start = text.find(open, start)) != std::string_view::npos;) {
    start += open.size();
    found.push_back(text.substr(start, text.find(close, start) - start));
  }
  return found;
}

std::set<std::string_view> arguments_of(std::string_view sentence) {
  std::set<std::string_view> names;
  for (const std::string_view hole : between(sentence, "{", "}"))
    names.insert(hole.substr(0, hole.find_first_of("|:")));
  return names;
}

TEST(Messages, EachIsInBothLanguages) {
  const Sentences& english = sentences_of(Locale::en);
  const Sentences& polish = sentences_of(Locale::pl);
  ASSERT_GT(english.size(), 500);
  for (const auto& [code, sentence] : polish) EXPECT_TRUE(english.contains(code)) << code;
  for (const auto& [code, sentence] : english) {
    ASSERT_TRUE(polish.contains(code)) << code;
    // Polish may leave out an argument that is itself in English.
    EXPECT_TRUE(std::ranges::includes(arguments_of(sentence), arguments_of(polish.at(code)))) << code;
  }
}

TEST(Messages, APluralHasTwoFormsInEnglishAndThreeInPolish) {
  for (const Locale locale : kLocales) {
    for (const auto& [code, sentence] : sentences_of(locale)) {
      for (const std::string_view hole : between(sentence, "{", "}")) {
        const auto forms = std::ranges::count(hole, '|');
        EXPECT_TRUE(forms == 0 || forms == (locale == Locale::en ? 2 : 3)) << code;
      }
    }
  }
}

TEST(Messages, EveryOneThatATemplateNamesExists) {
  int named = 0;
  for (const Resource& file : resources()) {
    if (!file.path.ends_with(".mustache")) continue;
    for (const std::string_view code : between(file.content, "[[", "]]")) {
      ++named;
      ASSERT_TRUE(sentences_of(Locale::en).contains(code)) << file.path << ": " << code;
      for (const Locale locale : kLocales) {
        for (const std::string_view hole : between(sentences_of(locale).find(code)->second, "{", "}"))
          EXPECT_EQ(hole.find_first_of("|:"), std::string_view::npos) << code << " must be made in C++";
      }
    }
  }
  EXPECT_GT(named, 300);
}

TEST(Messages, NoCodeIsInTwoFiles) {
  std::size_t lines = 0;
  for (const Resource& file : resources()) {
    if (file.path.ends_with("/messages.en.json")) lines += between(file.content, "\n  \"", "\"").size();
  }
  EXPECT_EQ(lines, sentences_of(Locale::en).size());
}

TEST(Messages, ANumberStoredWithAPointGetsThePolishComma) {
  const Message stored{"admitted.time",
                       {{"startup", "0.4"}, {"slowest", "1.5"}, {"used", "12.0"}, {"limit", 5000}, {"spare", 4988}}};
  EXPECT_TRUE(stored.text().starts_with("Time: start-up 0.4 ms, slowest answer 1.5 ms. It used 12.0 of"));
  EXPECT_TRUE(stored.text(Locale::pl).starts_with("Czas: start 0,4 ms, najwolniejsza odpowiedź 1,5 ms. Zużyto 12,0 z"));
}

TEST(Messages, ACauseIsTranslatedWithItsError) {
  try {
    throw_host_error("read", "a.txt", ENOENT);
  } catch (const HostError& error) {
    EXPECT_STREQ(error.what(), "cannot read a.txt: No such file or directory");
    EXPECT_EQ(Error(verbatim("bot"), error).text(Locale::pl),
              "bot: nie można odczytać a.txt: nie ma takiego pliku ani folderu");
  }
  EXPECT_EQ(DamagedData().text(Locale::pl), "zapisane dane są uszkodzone");
  EXPECT_EQ(Error("no translation").text(Locale::pl), "no translation");
  EXPECT_EQ(one_of({"a", "{b}", "c"}).text(Locale::pl), "a albo {b} albo c");
}

TEST(Messages, PolishCountsItsOwnWay) {
  std::vector<std::string> said;
  for (const std::int64_t count : {0, 1, 2, 4, 5, 12, 14, 21, 22, 112, 1003})
    said.push_back(Message{"count.deals", {{"count", count}}}.text(Locale::pl));
  EXPECT_EQ(join(said, ", "),
            "0 rozdań, 1 rozdanie, 2 rozdania, 4 rozdania, 5 rozdań, 12 rozdań, 14 rozdań, 21 rozdań, 22 rozdania, 112 "
            "rozdań, 1003 rozdania");
  EXPECT_EQ(decimal(-1.26, 1, Locale::pl) + " " + decimal(-0.01, 1) + " " + ordinal(22) + " " + ordinal(13),
            "−1,3 0.0 22nd 13th");
}

}  // namespace
}  // namespace liga
