#include "liga/core/text.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "liga/core/bytes.hpp"
#include "liga/core/csv.hpp"
#include "liga/core/message.hpp"
#include "liga/core/names.hpp"
#include "liga/core/unicode.hpp"

namespace liga {
namespace {

using namespace std::string_literals;

TEST(Text, AnyBytesBecomeSafeUtf8) {
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    const std::string shown = printable(bytes);
    RC_ASSERT(is_utf8(shown) && is_utf8(to_utf8(bytes)) && is_utf8(excerpt(bytes, 7)));
    RC_ASSERT(
        std::ranges::none_of(shown, [](char byte) { return static_cast<unsigned char>(byte) < ' ' || byte == 127; }));
  }));
}

TEST(Text, EscapesWhatSteersATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb"), "a\\x1b[2Jb");
  EXPECT_FALSE(contains(printable("a\xC2\x9B"
                                  "b"),
                        "\xC2\x9B"));
  EXPECT_EQ(printable("Żółć 你好"), "Żółć 你好");
}

TEST(Text, MeasuresColumns) {
  EXPECT_EQ(display_width("Żółć"), 4U);
  EXPECT_EQ(display_width("李雷"), 4U);
  EXPECT_EQ(display_width("e\u0301"), 1U);
}

TEST(Text, NoCellIsAFormula) {
  for (const char* cell : {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1"}) {
    const std::string written = csv_text(cell);
    EXPECT_FALSE(contains("=+-@\t\r", written.substr(written.starts_with('"') ? 1 : 0, 1))) << cell;
  }
  EXPECT_EQ(csv_text("a,\"b\""), "\"a,\"\"b\"\"\"");
}

TEST(Text, NamesIgnoreCaseAndForm) {
  EXPECT_EQ(name_key("ŻÓŁW  Ala"), name_key("z\u0307o\u0301łw ala"));
  EXPECT_NE(name_key("Żaba"), name_key("Zaba"));
  EXPECT_THROW(clean_name("a\nb", "entrant"), UsageError);
  EXPECT_THROW(clean_name("  ", "entrant"), UsageError);
}

TEST(Text, SplittingDropsOnlyAnEmptyLastPart) {
  using Parts = std::vector<std::string_view>;
  EXPECT_EQ(split("", ','), Parts());
  EXPECT_EQ(split(",", ','), Parts({""}));
  EXPECT_EQ(split(",a,,b,", ','), Parts({"", "a", "", "b"}));
}

TEST(Text, TrimsAndLowersOnlyAscii) {
  EXPECT_EQ(trim(" \t\r\n\v\fa b\xA0 "), "a b\xA0");
  EXPECT_EQ(trim(" \n"), "");
  EXPECT_EQ(ascii_lower("ŻAZ@[\xC0"), "Żaz@[\xC0");
  EXPECT_EQ(replace_all("aaab", "aa", "a"), "aab");
}

TEST(Message, AnArgumentsBracesStayText) {
  const Message message{"blef.text", {{"line", "{line}"}}};
  EXPECT_TRUE(contains(message.text(), "\"{line}\""));
}

TEST(Bytes, NumbersAndTextsComeBack) {
  EXPECT_TRUE(rc::check([](std::uint64_t number, const std::string& text) {
    std::string packed;
    put_number(packed, number);
    put_text(packed, text);
    ByteReader reader(packed);
    RC_ASSERT(reader.number() == number);
    RC_ASSERT(std::string(reader.text()) == text);
    RC_ASSERT(reader.done());
  }));
  EXPECT_THROW(ByteReader("\5ab").text(), DamagedData);
}

}  // namespace
}  // namespace liga
