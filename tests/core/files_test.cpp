#include "liga/core/files.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace liga {
namespace {

TEST(TemporaryFolders, ThoseOfAProcessThatWasKilledGoAndNoOthers) {
  const TemporaryFolder parent;
  const TemporaryFolder elsewhere;
  const fs::path alive = parent.path() / elsewhere.path().filename();
  make_folders(alive);
  make_folders(parent.path() / "liga-data");
  const pid_t child = ::fork();
  if (child == 0) {
    const TemporaryFolder left(parent.path());
    write_file(left.path() / "file", "text");
    ::_exit(0);
  }
  ::waitpid(child, nullptr, 0);
  const auto count = [&] { return std::distance(fs::directory_iterator(parent.path()), {}); };
  ASSERT_EQ(count(), 3);

  { const TemporaryFolder next(parent.path()); }
  EXPECT_EQ(count(), 2);
  EXPECT_TRUE(fs::exists(alive) && fs::exists(parent.path() / "liga-data"));
}

}  // namespace
}  // namespace liga
