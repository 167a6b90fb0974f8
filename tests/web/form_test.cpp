#include "http/form.hpp"

#include <gtest/gtest.h>

#include "http/header_values.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "support/chance.hpp"

namespace liga::web {
namespace {

constexpr std::string_view kParts = "multipart/form-data; boundary=\"X\"";
const std::string kBody =
    "--X\r\nContent-Disposition: form-data; name=\"code\"\r\n\r\nint a;\r\n-X\r\n"
    "--X\r\ncontent-disposition: form-data; filename=\"a;%22b%22.c\"; name=file\r\nContent-Type: text/plain\r\n\r\n\r\n"
    "--X\r\nContent-Disposition: form-data; name=\"none\"; filename=\"\"\r\n\r\n\r\n--X--\r\n";

Form parse(std::string_view type, const std::string& body) { return Form::parse(type, Spool(body)); }

TEST(Form, ReadsPairs) {
  const Form form = parse("application/x-www-form-urlencoded", "name=%C5%BBa+ba%2B&blank=+&flag&raw=ż [#]");
  EXPECT_EQ(form.text("name"), "Ża ba+");
  EXPECT_EQ(form.filled("blank"), std::nullopt);
  EXPECT_TRUE(form.has("flag"));
  EXPECT_EQ(form.text("raw"), "ż [#]");
  EXPECT_FALSE(form.has("other"));
  EXPECT_TRUE(parse("", "").fields().empty());
  EXPECT_THROW(parse("", "odd=%zz%"), UsageError);
}

TEST(Form, ReadsParts) {
  const Form form = parse(kParts, kBody);
  EXPECT_EQ(form.text("code"), "int a;\r\n-X");
  ASSERT_NE(form.file("file"), nullptr);
  EXPECT_EQ(form.file("file")->filename, "a;\"b\".c");
  EXPECT_EQ(form.file("file")->value, "");
  EXPECT_EQ(form.file("none"), nullptr);
}

TEST(Form, LeavesAFileInTheBodyWhereverItEnds) {
  const TemporaryFolder folder;
  const std::string head = "--X\r\nContent-Disposition: form-data; name=file; filename=a\r\n\r\n";
  for (std::size_t size = 64 * kKiB - 12; size < 64 * kKiB + 4; ++size) {
    const std::string content(size, '\r');
    Spool body(head + content + "\r\n" + kBody.substr(0, kBody.find("--X", 1)) + "--X--");
    body.move_to_disk(folder.path());
    const Form form = Form::parse(kParts, body, Form::Files::leave_in_body);
    const Form::Field& file = form.fields().at("file");
    EXPECT_EQ(file.value, "");
    EXPECT_TRUE(read_all(body.source(file.offset, file.size)) == content) << size;
    EXPECT_EQ(form.text("code"), "int a;\r\n-X");
  }
}

TEST(Form, LoadsAtMostFourMebibytes) {
  const std::string head = "--X\r\nContent-Disposition: form-data; name=code\r\n\r\n";
  EXPECT_EQ(parse(kParts, head + std::string(4 * kMiB, 'a') + "\r\n--X--").text("code").size(), 4 * kMiB);
  EXPECT_THROW(parse(kParts, head + std::string(4 * kMiB + 1, 'a') + "\r\n--X--"), UsageError);
  EXPECT_THROW(parse("", std::string(4 * kMiB + 1, 'a')), UsageError);
}

TEST(Form, OneThatIsCutShortOrTooLongIsRefused) {
  for (std::size_t size = 0; size < kBody.size() - 2; ++size)
    EXPECT_THROW(parse(kParts, kBody.substr(0, size)), UsageError) << size;
  EXPECT_THROW(parse("", std::string(201, '&')), UsageError);
}

TEST(Form, DamageGivesAFormOrARefusal) {
  test::Chance chance(1);
  int read = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string body = kBody;
    body.replace(chance.below(std::ssize(body)), chance.below(9), chance.text("\r\n-X;=\"", 8));
    try {
      read += parse(kParts, body).fields().empty() ? 0 : 1;
    } catch (const UsageError& error) {
      EXPECT_EQ(error.what(), Message{"form.malformed"}.text());
    }
  }
  EXPECT_GT(read, 1000);
}

TEST(Headers, GiveACookieAndALanguage) {
  EXPECT_EQ(cookie_in("xa=1; a=b=c;other", "a"), "b=c");
  EXPECT_EQ(cookie_in("xa=1", "a"), "");
  for (const char* polish : {"pl", "PL-pl,en;q=0.9", "de, en;q=0.3, pl;q=0.5"})
    EXPECT_EQ(locale_accepted(polish), Locale::pl) << polish;
  for (const char* english : {"", "*", "plx", "pl;q=0", "en-GB,pl", "pl;q=nan"})
    EXPECT_EQ(locale_accepted(english), Locale::en) << english;
}

}  // namespace
}  // namespace liga::web
