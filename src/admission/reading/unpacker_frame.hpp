#pragma once

#include <cstdint>

// The unpacker is compiled as a separate program and shares only this header with Liga. Its output is a run of frames,
// each followed by `length` bytes.
namespace liga::admission {

constexpr std::uint32_t kLongestFrame = 64 * 1024;

struct Frame {
  enum class Kind : std::uint32_t {
    begin,  // the unpacker is running, and has not looked at the archive yet
    // These four start an entry, and their bytes are its path.
    file,
    encrypted_file,
    folder,
    special,  // a link, a device or the like
    data,     // the next bytes of the entry
    // One of these three comes last.
    end,
    needs_password,
    damaged,  // its bytes are the cause
  };

  Kind kind = Kind::begin;
  std::uint32_t length = 0;
  std::int64_t stated_size = 0;  // an entry's size as the archive gives it
};

}  // namespace liga::admission
