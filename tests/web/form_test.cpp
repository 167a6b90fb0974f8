#include "http/form.hpp"

#include <gtest/gtest.h>

#include "liga/core/error.hpp"
#include "support/chance.hpp"

namespace liga::web {
namespace {

constexpr std::string_view kParts = "multipart/form-data; boundary=\"X\"";
const std::string kBody =
    "--X\r\nContent-Disposition: form-data; name=\"code\"\r\n\r\nint a;\r\n-X\r\n"
    "--X\r\ncontent-disposition: form-data; filename=\"a;%22b%22.c\"; name=file\r\nContent-Type: text/plain\r\n\r\n\r\n"
    "--X\r\nContent-Disposition: form-data; name=\"none\"; filename=\"\"\r\n\r\n\r\n--X--\r\n";

TEST(Form, ReadsPairs) {
  const Form form = Form::parse("application/x-www-form-urlencoded", "name=%C5%BBa+ba%2B&blank=+&flag&odd=%zz%");
  EXPECT_EQ(form.text("name"), "Ża ba+");
  EXPECT_EQ(form.filled("blank"), std::nullopt);
  EXPECT_TRUE(form.has("flag"));
  EXPECT_FALSE(form.has("other"));
}

TEST(Form, ReadsParts) {
  const Form form = Form::parse(kParts, kBody);
  EXPECT_EQ(form.text("code"), "int a;\r\n-X");
  ASSERT_NE(form.file("file"), nullptr);
  EXPECT_EQ(form.file("file")->filename, "a;\"b\".c");
  EXPECT_EQ(form.file("file")->value, "");
  EXPECT_EQ(form.file("none"), nullptr);
}

TEST(Form, OneThatIsCutShortOrTooLongIsRefused) {
  for (std::size_t size = 0; size < kBody.size() - 2; ++size)
    EXPECT_THROW(Form::parse(kParts, kBody.substr(0, size)), UsageError) << size;
  EXPECT_THROW(Form::parse("", std::string(201, '&')), UsageError);
}

TEST(Form, DamageGivesAFormOrARefusal) {
  test::Chance chance(1);
  int read = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string body = kBody;
    body.replace(chance.below(std::ssize(body)), chance.below(9), chance.text("\r\n-X;=\"", 8));
    try {
      read += Form::parse(kParts, body).fields().empty() ? 0 : 1;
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
