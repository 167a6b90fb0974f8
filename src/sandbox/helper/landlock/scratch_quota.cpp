#include "helper/landlock/scratch_quota.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <filesystem>

#include "helper/process_group.hpp"

namespace liga::sandbox::helper {
namespace {

using Steady = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenMeasurements{20};
// A folder of many entries is measured less often, so that measuring takes at most a twentieth of the time.
constexpr std::chrono::microseconds kWaitPerEntry{50};
// A folder of fewer entries is also measured before each new one.
constexpr std::uint64_t kFewEntries = 64;
constexpr std::size_t kMostDeleted = 64;

// A file with holes counts in full, since a mapping can fill them.
std::uint64_t bytes_of(const struct stat& status) { return S_ISREG(status.st_mode) ? status.st_size : 0; }

// The kernel grants a lease only on a file that nobody else has open. On an overlay it overlooks mappings, so the file
// is emptied too.
bool release_if_unused(const Descriptor& file) {
  if (::fcntl(file.get(), F_SETLEASE, F_WRLCK) != 0) return false;
  [[maybe_unused]] const int result = ::ftruncate(file.get(), 0);
  return true;
}

}  // namespace

bool ScratchQuota::take_room_for_entry() {
  if (entries_ < kFewEntries || entries_ >= plan_.most_scratch_files() || bytes_ >= plan_.scratch_bytes) measure();
  if (entries_ >= plan_.most_scratch_files() || bytes_ >= plan_.scratch_bytes) return false;
  ++entries_;
  return true;
}

bool ScratchQuota::can_hold() const { return deleted_.size() < kMostDeleted; }

// A program that is running cannot be opened for writing.
Descriptor ScratchQuota::hold(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
  return file ? std::move(file) : Descriptor(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
}

void ScratchQuota::note_removed(Descriptor held) {
  struct stat status {};
  if (::fstat(held.get(), &status) == 0 && status.st_nlink == 0) deleted_.push_back(std::move(held));
  std::erase_if(deleted_, release_if_unused);
}

int ScratchQuota::enforce() {
  if (!has_writer_) return -1;
  if (Steady::now() >= due_at_) measure();
  return static_cast<int>(
      std::max<std::int64_t>(std::chrono::ceil<std::chrono::milliseconds>(due_at_ - Steady::now()).count(), 0));
}

void ScratchQuota::measure() {
  std::erase_if(deleted_, release_if_unused);
  entries_ = deleted_.size();
  bytes_ = 0;
  struct stat status {};
  for (const Descriptor& file : deleted_) bytes_ += ::fstat(file.get(), &status) == 0 ? bytes_of(status) : 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(plan_.scratch.source, error); !error && entry != end(entry);
       entry.increment(error), ++entries_)
    bytes_ += ::lstat(entry->path().c_str(), &status) == 0 ? bytes_of(status) : plan_.scratch_bytes + 1;
  due_at_ = Steady::now() + std::max<Steady::duration>(kBetweenMeasurements, entries_ * kWaitPerEntry);

  // What cannot be measured, such as a file whose path has grown too long, fills the folder.
  if (!error && bytes_ <= plan_.scratch_bytes) return;
  const rlimit nothing{};
  for (const pid_t process : find_descendants().processes) ::prlimit(process, RLIMIT_FSIZE, &nothing, nullptr);
}

}  // namespace liga::sandbox::helper
