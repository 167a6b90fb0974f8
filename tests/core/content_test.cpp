#include "liga/core/content.hpp"

#include <gtest/gtest.h>

#include "liga/core/bytes.hpp"

namespace liga {
namespace {

TEST(Content, IsTheSameInMemoryAndOnDisk) {
  std::string bytes;
  for (int number = 0; bytes.size() < 3 * kMiB; ++number) bytes += std::to_string(number);
  const TemporaryFolder folder;
  write_file(folder.path() / "file", bytes);
  const Content in_file = Content::of_file(folder.path() / "file", bytes.size());
  for (const Content& content : {Content(bytes), in_file, Content::copy_of(in_file.source())}) {
    EXPECT_TRUE(content.read() == bytes);
    EXPECT_EQ(content.digest(), Digest::of(bytes));
    EXPECT_EQ(content.part(2 * kMiB, 100).part(90).read(20), bytes.substr(2 * kMiB + 90, 10));
    EXPECT_TRUE(content.part(bytes.size() + 1).empty());
  }
}

TEST(Content, AFileThatHasShrunkIsAnError) {
  const TemporaryFolder folder;
  write_file(folder.path() / "file", "abc");
  EXPECT_THROW((void)Content::of_file(folder.path() / "file", 4).read(), HostError);
}

}  // namespace
}  // namespace liga
