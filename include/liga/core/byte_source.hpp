#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "liga/core/hash.hpp"

// Streams bytes in pieces, so that memory use does not grow with their number. A sink runs on the thread that reads.
namespace liga {

// A sink receives the next piece, which is valid only during the call.
using ByteSink = std::function<void(std::string_view)>;

// A known number of bytes that can be read any number of times. A source borrows whatever it reads from.
struct ByteSource {
  std::uint64_t size = 0;
  // Passes all the bytes to the sink, in order. Throws HostError if they cannot be read, or what the sink throws.
  std::function<void(const ByteSink&)> copy_to;
};

ByteSource source_of(std::string_view bytes);
// These read all of a regular file, or `size` bytes from `offset`. They ignore the descriptor's own position.
ByteSource source_of_file(int descriptor);
ByteSource source_of_file(int descriptor, std::uint64_t offset, std::uint64_t size);

std::string read_all(const ByteSource& source);
// Gives the digest that Digest::of() gives for the same bytes in one piece.
Digest digest_of(const ByteSource& source);

}  // namespace liga
