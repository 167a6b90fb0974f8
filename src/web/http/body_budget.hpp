#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "http/response.hpp"
#include "liga/core/byte_source.hpp"
#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "liga/core/spool.hpp"

namespace liga::web {

// A body up to this size is outside the budget. A larger one is read only after its sender's access is checked.
constexpr std::uint64_t kSmallBody = 16 * kKiB;

// Limits the memory and the disk that the bodies of all requests and responses take together. A body stays in memory if
// it is small enough and there is room, and otherwise goes to an unnamed file. Uploads and downloads each have their
// own part of the disk, so that neither can shut the other out.
//
// Any thread but the network's may call it. It must outlive its reservations and the responses that it has filled.
// Functions throw Exhausted if a body does not fit, and HostError if the disk fails.
class BodyBudget {
 public:
  static constexpr std::uint64_t kLargestInMemory = kMiB;

  enum class Direction { upload, download };

  struct Capacity {
    std::uint64_t memory = 16 * kMiB;
    std::uint64_t disk_for_uploads = 512 * kMiB;
    std::uint64_t disk_for_downloads = 512 * kMiB;
  };

  class Exhausted : public Error {
   public:
    explicit Exhausted(Direction way);
    Direction direction;
  };

  // The room that one body takes. The destructor gives it back. One thread at a time may use a reservation.
  class Reservation {
   public:
    Reservation(BodyBudget& budget, Direction direction) : budget_(budget), direction_(direction) {}
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation();

    // Lets `body` grow to `size` bytes, and moves it to disk if it does not fit in memory.
    void make_room(Spool& body, std::uint64_t size);
    // Reserves `size` bytes of memory, or returns false if they are not available.
    bool take_memory(std::uint64_t size);

   private:
    [[nodiscard]] std::uint64_t& free_disk() const;

    BodyBudget& budget_;
    Direction direction_;
    std::uint64_t memory_ = 0;
    std::uint64_t disk_ = 0;
  };

  // Bodies that do not stay in memory go to files in `folder`.
  BodyBudget(fs::path folder, Capacity room) : folder_(std::move(folder)), free_(room) {}

  // Reserves room for a response's body until the response is destroyed. If this throws, the response is unchanged.
  void reserve_for(Response& response);

  // Makes `content` the body of a response, without ever having a large one whole in memory. `content.size` may be 0
  // if it is not known. Responses that are alive together and have the same `identity` share one file.
  void fill(Response& response, const std::string& identity, const ByteSource& content);

 private:
  std::shared_ptr<const Descriptor> file_of(const std::string& identity);

  fs::path folder_;
  std::mutex mutex_;
  Capacity free_;
  std::map<std::string, std::weak_ptr<const Descriptor>> files_;  // keyed by identity
};

}  // namespace liga::web
