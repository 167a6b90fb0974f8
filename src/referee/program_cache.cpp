#include "liga/referee/program_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>

#include "liga/core/assert.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/bot_parameters.hpp"
#include "liga/referee/elf.hpp"
#include "liga/referee/user_command.hpp"

namespace liga::referee {
namespace {

constexpr std::chrono::days kKeptFor{30};
constexpr std::ptrdiff_t kMostLinked = 256;

// A manifest is the program without its files' contents, which lie beside it under "files".
std::optional<Program> read_manifest(const fs::path& folder) {
  const auto packed = try_read_file(folder / "manifest");
  try {
    return packed ? std::optional(Program::unpack(*packed)) : std::nullopt;
  } catch (const DamagedData&) {
    return std::nullopt;
  }
}

// An author runs a program from the project's top, from `src` or from the folder of the file that starts it. What lies
// in each of those is linked into the working folder, so that a data file is found by the path that worked for them.
std::vector<std::string> linked_paths(const Program& program) {
  std::map<std::string, std::string> by_name;
  for (const std::string& folder :
       {std::string(), program.entry.substr(0, program.entry.rfind('/') + 1), std::string("src/")}) {
    for (const File& file : program.files) {
      if (!file.path.starts_with(folder) || std::ssize(by_name) == kMostLinked) continue;
      const std::string path = file.path.substr(0, file.path.find('/', folder.size()));
      by_name.emplace(path.substr(folder.size()), path);
    }
  }
  std::vector<std::string> paths;
  paths.reserve(by_name.size());
  for (auto& entry : by_name) paths.push_back(std::move(entry.second));
  return paths;
}

std::uint64_t image_size(const fs::path& executable) {
  const Descriptor file(::open(executable.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 8 * kKiB> start;
  const ssize_t size = ::read(file.get(), start.data(), start.size());
  return size <= 0 ? 0 : read_elf(std::string(start.data(), size)).value_or(Elf()).memory_bytes;
}

std::uintmax_t size_of(const fs::path& folder) {
  std::uintmax_t total = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    std::error_code no_file;
    const std::uintmax_t size = entry->file_size(no_file);
    total += no_file ? 0 : size;
  }
  return total;
}

sandbox::ResourceLimits resource_limits_for(const Language& language, const Limits& limits) {
  return {.memory = (limits.memory_mib + language.extra_memory_mib) * kMiB,
          .reserve = language.reserve_mib * kMiB,
          .threads = static_cast<std::uint64_t>(limits.threads + language.extra_threads),
          .scratch = limits.scratch_mib * kMiB};
}

}  // namespace

void write_for_sandbox(const fs::path& folder, const std::vector<File>& files) {
  make_folders(folder);
  ::chmod(folder.c_str(), 0755);
  for (const File& file : files) {
    LIGA_ASSERT(stays_inside(file.path));
    fs::path path = folder;
    for (const fs::path& part : fs::path(file.path).parent_path()) {
      path /= part;
      if (::mkdir(path.c_str(), 0755) == 0) ::chmod(path.c_str(), 0755);
    }
    path = folder / file.path;
    const Descriptor out = open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
    file.content.source().copy_to([&](std::string_view piece) { write_all(out.get(), piece, path.native()); });
    ::fchmod(out.get(), 0555);
  }
}

void mark_used(const fs::path& entry) { ::utimensat(AT_FDCWD, entry.c_str(), nullptr, 0); }

void drop_unused(const fs::path& folder) {
  const auto oldest = fs::file_time_type::clock::now() - kKeptFor;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error)) {
    std::error_code ignored;
    if (entry->last_write_time(ignored) < oldest && !ignored) fs::remove_all(entry->path(), ignored);
  }
}

ProgramCache::ProgramCache() : ProgramCache(cache_folder()) {}

ProgramCache::ProgramCache(const fs::path& root) : root_(fs::absolute(root)) {}

Digest ProgramCache::put(const Program& program) const {
  const Digest digest = digest_of(program.packed());
  const fs::path folder = folder_of(digest);
  std::error_code error;
  const bool existed = fs::exists(folder, error);
  if (existed && get(digest)) return digest;

  make_folders(folder.parent_path());
  drop_unused(folder.parent_path());
  const TemporaryFolder draft(folder.parent_path());
  Program manifest{program.language, program.profile, program.entry};
  for (const File& file : program.files) manifest.files.push_back({file.path});
  write_for_sandbox(draft.path() / "new/files", program.files);
  write_file(draft.path() / "new/manifest", manifest.pack());

  if (existed) fs::rename(folder, draft.path() / "damaged", error);
  fs::rename(draft.path() / "new", folder, error);
  // Another process may have put the same program there meanwhile.
  if (error && !get(digest)) throw_host_error("write", folder.string(), error.value());
  return digest;
}

std::optional<Program> ProgramCache::get(const Digest& digest) const {
  const fs::path folder = folder_of(digest);
  auto program = read_manifest(folder);
  if (!program) return std::nullopt;
  for (File& file : program->files) {
    const fs::path path = folder / "files" / file.path;
    std::error_code error;
    file.content = Content::of_file(path, fs::file_size(path, error));
    if (error) return std::nullopt;
  }
  try {
    if (digest_of(program->packed()) != digest) return std::nullopt;
  } catch (const HostError&) {
    return std::nullopt;
  }
  mark_used(folder);
  return program;
}

Program ProgramCache::copy_of(const Digest& digest) const {
  const auto program = get(digest);
  if (!program) throw HostError(Message{"program.not_cached", {{"digest", digest.hex()}, {"folder", root_.string()}}});
  return Program::unpack(Content::copy_of(program->packed()));
}

bool ProgramCache::touch(const Digest& digest) const {
  mark_used(folder_of(digest));
  return read_manifest(folder_of(digest)).has_value();
}

bool ProgramCache::trim(std::uintmax_t bytes, const std::vector<Digest>& needed) const {
  std::multimap<fs::file_time_type, std::pair<Digest, std::uintmax_t>> spare;
  std::uintmax_t total = 0;
  std::error_code error;
  for (fs::directory_iterator entry(root_ / "programs", error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    const auto name = from_hex(entry->path().filename().native());
    if (!name) continue;
    const std::uintmax_t size = size_of(entry->path());
    total += size;
    std::error_code ignored;
    if (std::ranges::count(needed, Digest{*name}) == 0)
      spare.insert({entry->last_write_time(ignored), {{*name}, size}});
  }
  for (auto oldest = spare.begin(); total > bytes && oldest != spare.end(); ++oldest) {
    drop(oldest->second.first);
    total -= oldest->second.second;
  }
  return total <= bytes;
}

void ProgramCache::drop(const Digest& digest) const {
  std::error_code ignored;
  fs::remove_all(folder_of(digest), ignored);
}

Launch ProgramCache::launch(const Digest& digest, const Limits& limits) const {
  const auto [plain, parameters] = parameters_behind(digest).value_or(std::pair(digest, Parameters()));
  std::optional<Launch> command = launch_of_command(plain, limits);
  Launch launch = command ? std::move(*command) : launch_of_program(plain, limits);
  // A match replaces this seed. A trial keeps it, so that its verdict is always the same.
  give_parameters(launch.job, {{std::string(sandbox::kSeedVariable), "1"}});
  give_parameters(launch.job, parameters);
  launch.has_own_seed = parameters.contains(std::string(sandbox::kSeedVariable));
  return launch;
}

Launch ProgramCache::launch_of_program(const Digest& digest, const Limits& limits) const {
  const fs::path folder = folder_of(digest);
  const auto program = read_manifest(folder);
  if (!program) throw HostError(Message{"program.not_cached", {{"digest", digest.hex()}, {"folder", root_.string()}}});
  const Language& language = language_named(program->language);
  Launch launch{{.profile = program->profile,
                 .environment = language.environment,
                 .files = folder / "files",
                 .shown = language.shown,
                 .resources = resource_limits_for(language, limits),
                 .linked = linked_paths(*program)},
                language.allowance,
                language.out_of_memory,
                limits.memory_mib};
  const std::string memory_mib = std::to_string(limits.memory_mib);
  for (const std::string& word : language.run)
    launch.job.command.push_back(replace_all(replace_all(word, "{memory_mib}", memory_mib), "{entry}", program->entry));
  std::vector<std::string>& environment = launch.job.environment;
  for (std::string& entry : environment) entry = replace_all(entry, "{memory_mib}", memory_mib);
  environment.insert(environment.end(), {"PATH=/usr/bin:/bin", "HOME={scratch}", "LANG=C.UTF-8"});
  launch.too_large = image_size(launch.job.files / program->entry) > launch.job.resources.memory;
  launch.language = language.name;
  if (std::ranges::count(program->files, kModeFile, &File::path) != 0)
    launch.mode = games::BotMode::from(read_file(launch.job.files / kModeFile));
  return launch;
}

}  // namespace liga::referee
