#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "liga/core/byte_source.hpp"

// What the database holds compressed is one zstd frame, which has a checksum and states the size of its content.
// Whatever here reads a frame throws Damaged.
namespace liga::store {

constexpr std::uint64_t kLongestFrameHeader = 18;

std::string compress(std::string_view bytes);
std::string decompress(std::string_view frame);

// The same, a piece at a time and in a few MiB of memory.
void compress(const ByteSource& bytes, const ByteSink& sink);
void decompress(const ByteSource& frame, const ByteSink& sink);

// `start` is the beginning of a frame, with at least its header.
std::uint64_t content_size(std::string_view start);

}  // namespace liga::store
