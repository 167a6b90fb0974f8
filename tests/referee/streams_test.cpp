#include <gtest/gtest.h>

#include <algorithm>

#include "match/clipped_text.hpp"
#include "match/line_buffer.hpp"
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

}  // namespace
}  // namespace liga::referee
