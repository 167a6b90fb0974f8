#include "compression.hpp"

#include <zstd.h>

#include <cerrno>
#include <memory>

#include "liga/core/bytes.hpp"

namespace liga::store {
namespace {

// Above anything that Liga stores, so that a damaged header cannot ask for all the memory.
constexpr std::uint64_t kLargest = 512 * kMiB;

}  // namespace

std::string compress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw_host_error("compress", ENOMEM);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw_host_error("compress", ENOMEM);
  frame.resize(size);
  return frame;
}

std::string decompress(std::string_view frame) {
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > kLargest) throw Damaged();
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) throw Damaged();
  return bytes;
}

}  // namespace liga::store
