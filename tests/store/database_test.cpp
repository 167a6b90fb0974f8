#include "liga/store/database.hpp"

#include <gmock/gmock.h>

#include "liga/store/leagues.hpp"
#include "liga/store/submissions.hpp"
#include "query.hpp"

namespace liga::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class DatabaseTest : public testing::Test {
 protected:
  TemporaryFolder folder;
  fs::path file = folder.path() / "liga.db";
};

TEST_F(DatabaseTest, IsDurableAndChecksItsKeys) {
  Database database(file);
  EXPECT_EQ(scalar<std::string>(database, "pragma journal_mode"), "wal");
  EXPECT_EQ(scalar<int>(database, "pragma synchronous"), 2);
  EXPECT_EQ(scalar<int>(database, "pragma user_version"), schema_version());
  EXPECT_THAT([&] { add_entrant(database, {.league = LeagueId{7}, .name = "a"}); },
              ThrowsMessage<HostError>(HasSubstr("FOREIGN KEY")));
}

TEST_F(DatabaseTest, ANewerOneIsRefusedAndUntouched) {
  {
    Database database(file);
    execute(database, "pragma user_version = 999");
  }
  const std::string before = read_file(file);
  EXPECT_THAT([&] { Database{file}; }, ThrowsMessage<Refusal>(HasSubstr("newer Liga: its schema is version 999")));
  EXPECT_EQ(read_file(file), before);
  EXPECT_FALSE(fs::exists(file.string() + "-wal"));
}

TEST_F(DatabaseTest, AnotherKindOfFileIsRefusedAndUntouched) {
  const std::string text(5000, 'x');
  write_file(file, text);
  EXPECT_THAT([&] { Database{file}; }, ThrowsMessage<Refusal>(HasSubstr("not an SQLite database")));
  EXPECT_EQ(read_file(file), text);
}

TEST_F(DatabaseTest, ATransactionThatIsNotCommittedLeavesNothing) {
  Database database(file);
  {
    const Transaction outer(database);
    Transaction inner(database);
    set_site_value(database, "key", "value");
    inner.commit();
  }
  EXPECT_EQ(site_value(database, "key"), std::nullopt);
}

TEST_F(DatabaseTest, AnotherWritersLockIsNamed) {
  Database first(file);
  Database second(file);
  second.set_busy_timeout({});
  const Transaction held(first);
  EXPECT_THAT([&] { set_site_value(second, "key", "value"); },
              ThrowsMessage<DatabaseUnavailable>(HasSubstr("holds the lock")));
}

}  // namespace
}  // namespace liga::store
