#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "liga/core/byte_source.hpp"

// A compressed value is one zstd frame, which has a checksum and states the size of its content. Functions that read a
// frame throw DamagedData. Any thread may call them.
namespace liga::store {

constexpr std::uint64_t kLongestFrameHeader = 18;

std::string compress(std::string_view bytes);
std::string decompress(std::string_view frame);

// These two work a piece at a time, in a few MiB of memory.
void compress(const ByteSource& bytes, const ByteSink& sink);
void decompress(const ByteSource& frame, const ByteSink& sink);

// Returns the size of a frame's content. `start` must hold at least the frame's header.
std::uint64_t content_size(std::string_view start);

}  // namespace liga::store
