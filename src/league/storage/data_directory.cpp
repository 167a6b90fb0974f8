#include "liga/league/storage/data_directory.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "liga/core/text.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/setup/league_changes.hpp"
#include "liga/referee/language.hpp"
#include "liga/sandbox/sandbox.hpp"
#include "storage/upgrade.hpp"

namespace liga::league {
namespace {

bool has_database(const fs::path& path) {
  std::error_code error;
  const bool exists = fs::exists(DataDirectory::database_in(path), error);
  if (error) throw_host_error("open", path.string(), error.value());
  if (!exists && fs::exists(path, error) && !fs::is_directory(path, error))
    throw UsageError(Message{"data.is_file", {{"path", path.string()}}});
  return exists;
}

// Creates the directory and the database's file. Only their owner may read them, as they hold secrets and sources.
fs::path prepare(const fs::path& path) {
  std::vector<fs::path> shown;
  for (const referee::Language& language : referee::languages())
    shown.insert(shown.end(), language.shown.begin(), language.shown.end());
  sandbox::expect_hidden(path, shown);
  sandbox::expect_hidden(cache_folder(), shown);
  std::error_code error;
  if (!fs::exists(path, error)) {
    make_folders(path);
    ::chmod(path.c_str(), 0700);
  }
  fs::path file = DataDirectory::database_in(path);
  // An existing file is not opened, because closing any descriptor of it would drop the locks of this process's other
  // connections.
  const Descriptor created(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return file;
}

fs::path file_for(const fs::path& path, DataDirectory::For purpose, bool is_new) {
  if (is_new && purpose != DataDirectory::For::writing) return {};
  return purpose == DataDirectory::For::reading ? DataDirectory::database_in(path) : prepare(path);
}

fs::path file_of(const DataDirectory& data, DirectoryLock::Of what) {
  return data.path() / (what == DirectoryLock::Of::work ? "work.lock" : "daemon.lock");
}

// The lock belongs to the open file and not to the process, and it can be tested without being taken.
struct flock whole_file() { return {.l_type = F_WRLCK, .l_whence = SEEK_SET}; }

}  // namespace

DataDirectory::DataDirectory(const fs::path& path, const games::Catalogue& games, For purpose)
    : path_(path),
      is_new_(!has_database(path)),
      database_(std::make_unique<Database>(file_for(path, purpose, is_new_), games)) {
  finish_upgrade(*database_);
  if (!store::leagues(*database_).empty()) return;
  Transaction transaction(*database_);
  const games::Game& game = games.default_game();
  if (store::leagues(*database_).empty()) create_league(*database_, game.name, game, {});
  transaction.commit();
}

DataDirectory::~DataDirectory() = default;

std::int64_t DataDirectory::schema_version() { return store::schema_version(); }

void DataDirectory::set_busy_timeout(std::chrono::milliseconds patience) { database_->set_busy_timeout(patience); }

std::int64_t DataDirectory::data_version() { return database_->data_version(); }

std::optional<DirectoryLock> DirectoryLock::try_to_take(const DataDirectory& data, Of what) {
  const fs::path path = file_of(data, what);
  Descriptor file = open_file(path, O_RDWR | O_CREAT, 0600);
  struct flock lock = whole_file();
  if (::fcntl(file.get(), F_OFD_SETLK, &lock) != 0) {
    if (errno == EAGAIN || errno == EACCES) return std::nullopt;
    throw_host_error("lock", path.string(), errno);
  }
  // The process id is only for messages, so a failure to write it does not matter.
  const std::string process = std::to_string(::getpid()) + "        \n";
  [[maybe_unused]] const ssize_t written = ::pwrite(file.get(), process.data(), process.size(), 0);
  return DirectoryLock(std::move(file));
}

std::optional<std::int64_t> DirectoryLock::holder(const DataDirectory& data, Of what) {
  const fs::path path = file_of(data, what);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock lock = whole_file();
  if (!file || ::fcntl(file.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return std::nullopt;
  return parse_integer(trim(try_read_file(path).value_or(""))).value_or(0);
}

}  // namespace liga::league
