#include "http/body_budget.hpp"

#include <string_view>

namespace liga::web {
namespace {

struct Download {
  explicit Download(BodyBudget& budget) : reservation(budget, BodyBudget::Direction::download) {}

  BodyBudget::Reservation reservation;
  Spool bytes;
};

// The returned descriptor keeps the whole download alive, and with it the reservation.
std::shared_ptr<const Descriptor> file_in(const std::shared_ptr<Download>& download) {
  return {download, &download->bytes.file()};
}

// Raises `held` to `wanted`, and takes the difference from `free`. Returns false if `free` is too small.
bool take(std::uint64_t& free, std::uint64_t& held, std::uint64_t wanted) {
  if (wanted <= held) return true;
  if (wanted - held > free) return false;
  free -= wanted - held;
  held = wanted;
  return true;
}

}  // namespace

BodyBudget::Exhausted::Exhausted(Direction way)
    : Error(Message{way == Direction::upload ? "busy.uploads" : "busy.downloads"}), direction(way) {}

BodyBudget::Reservation::~Reservation() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.free_.memory += memory_;
  free_disk() += disk_;
}

std::uint64_t& BodyBudget::Reservation::free_disk() const {
  return direction_ == Direction::upload ? budget_.free_.disk_for_uploads : budget_.free_.disk_for_downloads;
}

bool BodyBudget::Reservation::take_memory(std::uint64_t size) {
  if (size <= kSmallBody) return true;
  const std::lock_guard lock(budget_.mutex_);
  return size <= kLargestInMemory && take(budget_.free_.memory, memory_, size);
}

void BodyBudget::Reservation::make_room(Spool& body, std::uint64_t size) {
  if (!body.file() && take_memory(size)) return;
  {
    const std::lock_guard lock(budget_.mutex_);
    if (!take(free_disk(), disk_, size)) throw Exhausted(direction_);
    budget_.free_.memory += std::exchange(memory_, 0);
  }
  body.move_to_disk(budget_.folder_);
}

void BodyBudget::reserve_for(Response& response) {
  if (response.body.size() <= kSmallBody) return;
  const auto download = std::make_shared<Download>(*this);
  if (download->reservation.take_memory(response.body.size())) {
    response.reservation = download;
    return;
  }
  download->bytes.move_to_disk(folder_);
  download->reservation.make_room(download->bytes, response.body.size());
  download->bytes.append(response.body);
  response.file = file_in(download);
  std::string().swap(response.body);
}

std::shared_ptr<const Descriptor> BodyBudget::file_of(const std::string& identity) {
  const std::lock_guard lock(mutex_);
  std::erase_if(files_, [](const auto& entry) { return entry.second.expired(); });
  const auto found = files_.find(identity);
  return found == files_.end() ? nullptr : found->second.lock();
}

void BodyBudget::fill(Response& response, const std::string& identity, const ByteSource& content) {
  response.file = file_of(identity);
  if (response.file) return;
  const auto download = std::make_shared<Download>(*this);
  Spool& bytes = download->bytes;
  download->reservation.make_room(bytes, content.size);
  content.copy_to([&](std::string_view piece) {
    download->reservation.make_room(bytes, bytes.size() + piece.size());
    bytes.append(piece);
  });
  if (!bytes.file()) {
    response.body = read_all(bytes.source());
    return;
  }
  response.file = file_in(download);
  const std::lock_guard lock(mutex_);
  files_[identity] = response.file;
}

}  // namespace liga::web
