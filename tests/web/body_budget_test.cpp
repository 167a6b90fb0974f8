#include "http/body_budget.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <string>

namespace liga::web {
namespace {

using Direction = BodyBudget::Direction;

class BodyBudgetTest : public testing::Test {
 protected:
  Response download(const std::string& identity, const std::string& content) {
    Response response;
    budget.fill(response, identity, source_of(content));
    budget.reserve_for(response);
    return response;
  }

  static std::string body_of(const Response& response) {
    return response.file ? read_all(source_of_file(response.file->get())) : response.body;
  }

  TemporaryFolder folder;
  BodyBudget budget{folder.path(), {.memory = kMiB, .disk_for_uploads = 3 * kMiB, .disk_for_downloads = 3 * kMiB}};
  std::string large = std::string(2 * kMiB, 'a');
};

TEST_F(BodyBudgetTest, AGrowingBodyMovesToAFileThatHasNoName) {
  BodyBudget::Reservation reservation(budget, Direction::upload);
  Spool body;
  reservation.make_room(body, kMiB);
  body.append("start");
  EXPECT_FALSE(body.file());
  reservation.make_room(body, kMiB + 1);
  body.append(", end");
  EXPECT_TRUE(body.file());
  EXPECT_EQ(read_all(body.source()), "start, end");
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_TRUE(BodyBudget::Reservation(budget, Direction::upload).take_memory(kMiB));
}

TEST_F(BodyBudgetTest, AnUploadThatDoesNotFitIsRefusedUntilAnotherEnds) {
  Spool first;
  Spool second;
  std::optional<BodyBudget::Reservation> earlier(std::in_place, budget, Direction::upload);
  earlier->make_room(first, 2 * kMiB);
  BodyBudget::Reservation later(budget, Direction::upload);
  EXPECT_THROW(later.make_room(second, 2 * kMiB), BodyBudget::Exhausted);
  EXPECT_TRUE(body_of(download("one", large)) == large);
  earlier.reset();
  later.make_room(second, 3 * kMiB);
  EXPECT_TRUE(second.file());
}

TEST_F(BodyBudgetTest, DownloadsOfOneThingShareItsRoom) {
  Response first = download("one", large);
  Response second = download("one", large);
  EXPECT_EQ(first.file, second.file);
  first = {};
  EXPECT_THROW(download("another", large), BodyBudget::Exhausted);
  EXPECT_EQ(download("small", "text").body, "text");
  second = {};
  EXPECT_TRUE(body_of(download("another", large)) == large);
}

TEST_F(BodyBudgetTest, PagesGoToDiskOnceTheMemoryIsSpentAndAreRefusedOnceTheDiskIs) {
  const std::string page(kMiB, 'p');
  const Response in_memory = download("first", page);
  EXPECT_FALSE(in_memory.file);
  const Response on_disk = download("large", large);
  Response moved{.body = page};
  budget.reserve_for(moved);
  EXPECT_TRUE(moved.body.empty() && body_of(moved) == page);
  Response refused{.body = page};
  EXPECT_THROW(budget.reserve_for(refused), BodyBudget::Exhausted);
  EXPECT_EQ(download("short", std::string(kSmallBody, 's')).body.size(), kSmallBody);
}

}  // namespace
}  // namespace liga::web
