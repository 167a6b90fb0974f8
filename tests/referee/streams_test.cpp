#include <gtest/gtest.h>

#include <algorithm>

#include "match/clipped_text.hpp"
#include "match/line_buffer.hpp"
#include "match/passage_keeper.hpp"
#include "support/chance.hpp"

namespace liga::referee {
namespace {

std::vector<std::string> lines_in(std::string_view stream, std::size_t piece) {
  LineBuffer buffer;
  std::vector<std::string> lines;
  for (;;) {
    const LineBuffer::Holds holds = buffer.scan();
    if (holds == LineBuffer::Holds::overlong_line) return {"overlong"};
    if (holds == LineBuffer::Holds::line) {
      lines.emplace_back(buffer.front());
      buffer.pop();
    } else if (stream.empty()) {
      return lines;
    } else {
      const std::span<char> room = buffer.room();
      const std::size_t count = std::min({piece, stream.size(), room.size()});
      std::copy_n(stream.begin(), count, room.begin());
      buffer.filled(count);
      stream.remove_prefix(count);
    }
  }
}

TEST(LineBuffer, SkipsBlankLinesAndKeepsAnUnfinishedOne) {
  EXPECT_EQ(lines_in("\r\n \t\n5 1\r\n\n6 2\n7", 1), (std::vector<std::string>{"5 1\r", "6 2"}));
}

TEST(LineBuffer, TheSizeOfThePiecesDoesNotMatter) {
  test::Chance chance(1);
  for (int round = 0; round < 20; ++round) {
    const std::string stream = chance.text("12 \r\n", 50000);
    EXPECT_EQ(lines_in(stream, 1 + chance.below(9)), lines_in(stream, 100000));
  }
}

TEST(LineBuffer, FourKibibytesIsTheLongestLine) {
  const std::string longest(4096, '1');
  EXPECT_EQ(lines_in(longest + "\n", 1000), std::vector{longest});
  EXPECT_EQ(lines_in(longest + "\r\n", 1), std::vector{longest + "\r"});
  EXPECT_EQ(lines_in(longest + "1\n", 100000), std::vector<std::string>{"overlong"});
  EXPECT_EQ(lines_in(std::string(5000, ' '), 7), std::vector<std::string>{"overlong"});
}

TEST(ClippedText, KeepsBothEndsAndSaysWhatWasCut) {
  test::Chance chance(2);
  ClippedText clipped;
  std::string all;
  while (all.size() < 400000) {
    const std::string piece = chance.text("abcdefgh", all.size() < 100000 ? 3000 : 90000);
    clipped.append(piece);
    all += piece;
    const std::string cut = "\n[... " + std::to_string(all.size() - 65536) + " bytes cut ...]\n";
    ASSERT_EQ(clipped.text(), all.size() <= 65536 ? all : all.substr(0, 32768) + cut + all.substr(all.size() - 32768));
  }
}

TEST(PassageKeeper, EveryDealKeepsItsEndsAndCountsWhatWasCut) {
  test::Chance chance(3);
  PassageKeeper keeper;
  std::vector<std::string> written(500);
  for (int deal = 1; deal <= std::ssize(written); ++deal) {
    for (int write = 0; write < 5; ++write) {
      const std::string piece = '<' + chance.text("abcdefgh", deal % 50 == 0 ? 30000 : 400);
      keeper.append(deal, true, piece);
      written[deal - 1] += piece;
    }
  }
  const std::vector<ErrorPassage> passages = keeper.take(3);
  ASSERT_EQ(passages.size(), written.size());
  std::size_t kept = 0;
  for (const ErrorPassage& passage : passages) {
    const std::string& whole = written[passage.deal - 1];
    EXPECT_TRUE(whole.starts_with(passage.head) && whole.ends_with(passage.tail));
    EXPECT_EQ(passage.head.size() + passage.cut + passage.tail.size(), whole.size());
    EXPECT_GE(passage.head.size(), std::min<std::size_t>(whole.size(), 150));
    kept += passage.head.size() + passage.tail.size();
  }
  EXPECT_LE(kept, PassageKeeper::kMostForAMatch + PassageKeeper::kMostForADeal);
  EXPECT_EQ(passages.back().tail.size(), PassageKeeper::kMostForADeal / 2);
  EXPECT_EQ(unpack_passages(pack_passages(passages)), passages);
}

TEST(PassageKeeper, TooManyDealsBecomeOneGapBeforeTheLast) {
  PassageKeeper keeper;
  for (int deal = 1; deal <= 30000; ++deal) keeper.append(deal, true, "ab");
  const std::vector<ErrorPassage> passages = keeper.take(0);
  ASSERT_EQ(passages.size(), PassageKeeper::kMostPassages + 2);
  EXPECT_EQ(passages[PassageKeeper::kMostPassages], (ErrorPassage{.deal = 10001, .last_deal = 29999, .cut = 39998}));
  EXPECT_EQ(passages.back().head, "ab");
}

}  // namespace
}  // namespace liga::referee
