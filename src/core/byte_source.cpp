#include "liga/core/byte_source.hpp"

#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "liga/core/bytes.hpp"
#include "liga/core/error.hpp"
#include "sodium_start.hpp"

namespace liga {

ByteSource source_of(std::string_view bytes) {
  return {bytes.size(), [bytes](const ByteSink& sink) { sink(bytes); }};
}

ByteSource source_of_file(int descriptor) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) throw_host_error("read a file", errno);
  return source_of_file(descriptor, 0, status.st_size);
}

ByteSource source_of_file(int descriptor, std::uint64_t offset, std::uint64_t size) {
  static constexpr std::uint64_t kPiece = 128 * kKiB;
  const auto copy_to = [=](const ByteSink& sink) {
    std::string piece(std::min(size, kPiece), '\0');
    for (std::uint64_t done = 0; done < size;) {
      const ssize_t count = TEMP_FAILURE_RETRY(
          ::pread(descriptor, piece.data(), std::min(size - done, kPiece), static_cast<off_t>(offset + done)));
      if (count <= 0) throw_host_error("read a file", count < 0 ? errno : ENODATA);
      sink({piece.data(), static_cast<std::size_t>(count)});
      done += count;
    }
  };
  return {size, copy_to};
}

std::string read_all(const ByteSource& source) {
  std::string bytes;
  bytes.reserve(source.size);
  source.copy_to([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

Digest digest_of(const ByteSource& source) {
  start_sodium();
  Digest digest;
  crypto_generichash_blake2b_state state;
  crypto_generichash_blake2b_init(&state, nullptr, 0, digest.bytes.size());
  source.copy_to([&](std::string_view piece) {
    crypto_generichash_blake2b_update(&state, reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size());
  });
  crypto_generichash_blake2b_final(&state, digest.bytes.data(), digest.bytes.size());
  return digest;
}

}  // namespace liga
