#include <gmock/gmock.h>

#include "liga/core/decoding.hpp"

namespace liga {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(DecodeFile, TakesUtf8OfAnyLengthWithAnyLineEnds) {
  std::string long_line;
  for (int i = 0; i < 5000; ++i) long_line += "aż€";
  EXPECT_EQ(decode_file("\uFEFFż\r\n" + long_line + "\rz", "a.txt"), "ż\n" + long_line + "\nz");
}

TEST(DecodeFile, NamesTheLineAndTheRemedy) {
  EXPECT_THAT([] { decode_file("one\r\ntwo \xBF\xF3\xB3w", "a.txt"); },
              ThrowsMessage<UsageError>(HasSubstr("a.txt, line 2: this is not UTF-8 text; save the file again")));
  EXPECT_THAT([] { decode_file("\n\n\xF4\x90\x80\x80\n", "a.txt"); }, ThrowsMessage<UsageError>(HasSubstr("line 3")));
  EXPECT_THAT([] { decode_file("one\n\xBF", "a.txt"); }, ThrowsMessage<UsageError>(HasSubstr("line 2")));
  EXPECT_THAT([] { decode_file("\xBF", "a.txt"); }, ThrowsMessage<UsageError>(HasSubstr("line 1")));
  EXPECT_THROW(decode_file(std::string("{\0}\0", 4), "a.txt"), UsageError);
}

}  // namespace
}  // namespace liga
