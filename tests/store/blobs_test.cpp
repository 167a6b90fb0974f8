#include "liga/store/blobs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sqlite3.h>

#include <algorithm>
#include <random>
#include <string>

#include "compression.hpp"
#include "liga/core/bytes.hpp"
#include "liga/store/submissions.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string noise(std::size_t size) {
  std::mt19937 generator(1);
  std::string bytes(size, '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(generator()); });
  return bytes;
}

class BlobsTest : public testing::Test {
 protected:
  TemporaryFolder folder;
  Database database{folder.path() / "liga.db"};
};

TEST_F(BlobsTest, AreStoredOnce) {
  const Blob blob(std::string("a\0b", 3));
  put_blob(database, blob);
  put_blob(database, blob);
  EXPECT_EQ(scalar<int>(database, "select count(*) from blobs"), 1);
  EXPECT_EQ(get_blob(database, blob.digest).read(), std::string("a\0b", 3));
  EXPECT_THAT([&] { get_blob(database, Digest()); }, ThrowsMessage<HostError>(HasSubstr("missing")));
}

TEST_F(BlobsTest, PassFromOneDescriptorToAnother) {
  for (const std::string& content :
       {std::string(), noise(1), noise(128 * kKiB), noise(3 * kMiB + 1), std::string(5 * kMiB, 'a')}) {
    const Descriptor from = unnamed_file(folder.path());
    write_all(from.get(), content, "a file");
    const Blob blob(source_of_file(from.get()), folder.path());
    EXPECT_EQ(blob.digest, Digest::of(content));
    put_blob(database, blob);
    EXPECT_EQ(blob_source(database, blob.digest).size, content.size());
    EXPECT_TRUE(read_all(blob_source(database, blob.digest)) == content) << content.size();
  }
}

TEST_F(BlobsTest, DamageIsFoundAndIsMendedByStoringAgain) {
  const std::string content = noise(300 * kKiB);
  const Blob blob(content);
  const std::string frame = compress(content);
  std::string flipped = frame;
  flipped[200 * kKiB] ^= 1;
  put_blob(database, blob);
  for (const std::string& damaged :
       {compress("other"), flipped, frame.substr(0, frame.size() - 1), frame + frame, std::string()}) {
    execute(database, "update blobs set content = ?", Binary{damaged});
    EXPECT_THAT([&] { get_blob(database, blob.digest); }, ThrowsMessage<HostError>(HasSubstr("damaged")));
    put_blob(database, blob);
    EXPECT_TRUE(get_blob(database, blob.digest).read() == content);
  }
}

TEST_F(BlobsTest, SqliteNeverHoldsAWholeOne) {
  const std::string content = noise(12 * kMiB);
  const Blob blob(source_of(content), folder.path());
  sqlite3_memory_highwater(1);
  put_blob(database, blob);
  put_blob(database, blob);
  EXPECT_EQ(digest_of(blob_source(database, blob.digest)), blob.digest);
  EXPECT_EQ(erase_unwanted_programs(database), std::vector{blob.digest});
  EXPECT_LT(sqlite3_memory_highwater(0), 6 * kMiB);
}

}  // namespace
}  // namespace liga::store
