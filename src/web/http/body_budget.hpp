#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "http/message.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spool.hpp"

namespace liga::web {

// A body up to this size is outside the budget. A larger one is read only once its sender is known to be allowed it.
constexpr std::uint64_t kSmallBody = 16 * kKiB;

// The memory and the disk that the bodies of all requests and responses may take together. A body stays in memory if it
// is small enough and there is room, and otherwise goes to an unnamed file. Uploads and downloads each have their own
// part of the disk, so that neither can shut the other out.
//
// Any thread but the network's may call it. It must outlive its shares and the responses that it has filled. Functions
// throw Spent if a body does not fit, and HostError if the disk fails.
class BodyBudget {
 public:
  static constexpr std::uint64_t kLargestInMemory = kMiB;

  enum class Direction { upload, download };

  struct Room {
    std::uint64_t memory = 16 * kMiB;
    std::uint64_t disk_for_uploads = 512 * kMiB;
    std::uint64_t disk_for_downloads = 512 * kMiB;
  };

  class Spent : public Error {
   public:
    explicit Spent(Direction way);
    Direction direction;
  };

  // The room of one body, which is given back when the share is destroyed.
  class Share {
   public:
    Share(BodyBudget& budget, Direction direction) : budget_(budget), direction_(direction) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

    // Lets `body` grow to `size` bytes, and moves it to disk if that is where the room is.
    void make_room(Spool& body, std::uint64_t size);
    // Takes room for `size` bytes in memory, if there is any.
    bool take_memory(std::uint64_t size);

   private:
    [[nodiscard]] std::uint64_t& free_disk() const;

    BodyBudget& budget_;
    Direction direction_;
    std::uint64_t memory_ = 0;
    std::uint64_t disk_ = 0;
  };

  // The files are made in `folder`.
  BodyBudget(fs::path folder, Room room) : folder_(std::move(folder)), free_(room) {}

  // Counts the body of a response until the response is destroyed. If this throws, the response is as it was.
  void hold(Response& response);

  // Makes `content` the body of a response, without ever having a large one whole in memory. Its size may be given as 0
  // if it is not known. Responses that are alive together and have the same `identity` share one file.
  void fill(Response& response, const std::string& identity, const ByteSource& content);

 private:
  std::shared_ptr<const Descriptor> file_of(const std::string& identity);

  fs::path folder_;
  std::mutex mutex_;
  Room free_;
  std::map<std::string, std::weak_ptr<const Descriptor>> files_;  // by identity
};

}  // namespace liga::web
