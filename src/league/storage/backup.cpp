#include "liga/league/storage/backup.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <map>

#include "liga/league/leagues/database.hpp"

namespace liga::league {
namespace {

// Returns the files of configuration in a data directory, by the keys under which a backup holds them.
std::map<std::string, fs::path> configuration_files_in(const fs::path& folder) {
  return {{"backed_up_configuration", DataDirectory::configuration_in(folder)},
          {"backed_up_languages", folder / "languages.jsonc"},
          {"backed_up_sandbox", folder / "sandbox.jsonc"}};
}

// Checks SQLite's header, whose application id is at byte 68.
bool is_backup(const fs::path& file) {
  std::array<char, 72> header{};
  const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::string_view text(header.data(), header.size());
  return ::read(opened.get(), header.data(), header.size()) > 0 && text.starts_with("SQLite format 3") &&
         text.ends_with("LIGA");
}

void move_durably(const fs::path& from, const fs::path& to) {
  ::chmod(from.c_str(), 0600);
  if (::fsync(open_file(from, O_RDONLY).get()) != 0 || ::rename(from.c_str(), to.c_str()) != 0 ||
      ::fsync(open_file(to.parent_path(), O_RDONLY | O_DIRECTORY).get()) != 0) {
    throw_host_error("write", to.string(), errno);
  }
}

// Opening a database may change it, so a copy is opened.
bool is_backup_of(Database& database, const fs::path& file) {
  const TemporaryFolder beside(file.parent_path());
  const fs::path draft = beside.path() / "earlier";
  if (std::error_code error; !fs::copy_file(file, draft, error)) throw_host_error("copy", file.string(), error.value());
  const Time founded = store::founded_at(database);
  try {
    store::Database copy(draft);
    return store::founded_at(copy) == founded;
  } catch (const Error&) {
    return false;
  }
}

fs::path unused_name_for(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path name = file.string() + '.' + std::to_string(number);
    if (std::error_code ignored; !fs::exists(name, ignored)) return name;
  }
}

}  // namespace

std::optional<fs::path> back_up(DataDirectory& data, const fs::path& file) {
  std::error_code error;
  const fs::path target = fs::absolute(file);
  if (data.is_new()) throw Refusal(Message{"backup.nothing", {{"folder", data.path().string()}}});
  const bool in_use = target.filename() == DataDirectory::database_in({}).filename() ||
                      fs::equivalent(target, DataDirectory::database_in(data.path()), error) ||
                      fs::exists(target.string() + "-wal", error);
  const bool has_content =
      fs::exists(target, error) && (!fs::is_regular_file(target, error) || !fs::is_empty(target, error));
  if (in_use || (has_content && !is_backup(target)))
    throw Refusal(Message{"backup.other_file", {{"file", file.string()}}});

  std::optional<fs::path> kept;
  if (has_content && !is_backup_of(data.database(), target)) kept = unused_name_for(target);

  const TemporaryFolder beside(target.parent_path());
  const fs::path draft = beside.path() / "backup";
  data.database().copy_to(draft);
  {
    store::Database copy(draft);
    for (const auto& [key, path] : configuration_files_in(data.path()))
      store::set_site_value(copy, key, try_read_file(path).value_or(""));
  }
  if (kept) move_durably(target, *kept);
  move_durably(draft, target);
  return kept;
}

void restore(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(file, error)) throw UsageError(Message{"backup.no_file", {{"file", file.string()}}});
  if (!is_backup(file)) throw Refusal(Message{"backup.not_backup", {{"file", file.string()}}});
  if (fs::exists(folder, error) && !fs::is_empty(folder, error))
    throw Refusal(Message{"backup.not_empty", {{"folder", folder.string()}}});
  make_folders(folder);
  ::chmod(folder.c_str(), 0700);

  const TemporaryFolder inside(folder);
  const fs::path draft = inside.path() / "backup";
  if (!fs::copy_file(file, draft, error)) throw_host_error("copy", file.string(), error.value());
  ::chmod(draft.c_str(), 0600);
  std::map<fs::path, std::string> configuration;
  try {
    store::Database copy(draft);
    if (const auto damage = copy.find_damage()) throw Refusal(*damage);
    for (const auto& [key, path] : configuration_files_in(folder))
      configuration[path] = store::site_value(copy, key).value_or("");
  } catch (const Error& cause) {
    throw Refusal(Message{"backup.damaged", {{"file", file.string()}, {"cause", message_of(cause)}}});
  }
  for (const auto& [path, text] : configuration) {
    if (!text.empty()) write_file(path, text);
  }
  move_durably(draft, fs::absolute(DataDirectory::database_in(folder)));
}

}  // namespace liga::league
