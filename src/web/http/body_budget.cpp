#include "http/body_budget.hpp"

#include <string_view>

namespace liga::web {
namespace {

struct Download {
  explicit Download(BodyBudget& budget) : share(budget, BodyBudget::Direction::download) {}

  BodyBudget::Share share;
  Spool bytes;
};

// The descriptor keeps the whole download, and so its share, alive.
std::shared_ptr<const Descriptor> file_in(const std::shared_ptr<Download>& download) {
  return {download, &download->bytes.file()};
}

// Raises `held` to `wanted` at the expense of `free`, if that has enough.
bool take(std::uint64_t& free, std::uint64_t& held, std::uint64_t wanted) {
  if (wanted <= held) return true;
  if (wanted - held > free) return false;
  free -= wanted - held;
  held = wanted;
  return true;
}

}  // namespace

BodyBudget::Spent::Spent(Direction way)
    : Error(Message{way == Direction::upload ? "busy.uploads" : "busy.downloads"}), direction(way) {}

BodyBudget::Share::~Share() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.free_.memory += memory_;
  free_disk() += disk_;
}

std::uint64_t& BodyBudget::Share::free_disk() const {
  return direction_ == Direction::upload ? budget_.free_.disk_for_uploads : budget_.free_.disk_for_downloads;
}

bool BodyBudget::Share::take_memory(std::uint64_t size) {
  if (size <= kSmallBody) return true;
  const std::lock_guard lock(budget_.mutex_);
  return size <= kLargestInMemory && take(budget_.free_.memory, memory_, size);
}

void BodyBudget::Share::make_room(Spool& body, std::uint64_t size) {
  if (!body.file() && take_memory(size)) return;
  {
    const std::lock_guard lock(budget_.mutex_);
    if (!take(free_disk(), disk_, size)) throw Spent(direction_);
    budget_.free_.memory += std::exchange(memory_, 0);
  }
  body.move_to_disk(budget_.folder_);
}

void BodyBudget::hold(Response& response) {
  if (response.body.size() <= kSmallBody) return;
  const auto download = std::make_shared<Download>(*this);
  if (download->share.take_memory(response.body.size())) {
    response.share = download;
    return;
  }
  download->bytes.move_to_disk(folder_);
  download->share.make_room(download->bytes, response.body.size());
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
  download->share.make_room(bytes, content.size);
  content.copy_to([&](std::string_view piece) {
    download->share.make_room(bytes, bytes.size() + piece.size());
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
