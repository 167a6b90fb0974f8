#include "compression.hpp"

#include <zstd.h>

#include <cerrno>
#include <memory>

#include "liga/core/bytes.hpp"

namespace liga::store {
namespace {

// This limit is above anything that Liga stores, and keeps a damaged header from asking for all the memory.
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
  const std::uint64_t size = content_size(frame);
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) throw DamagedData();
  return bytes;
}

void compress(const ByteSource& bytes, const ByteSink& sink) {
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw_host_error("compress", ENOMEM);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), bytes.size);
  std::string buffer(ZSTD_CStreamOutSize(), '\0');
  // Gives the number of bytes that zstd has yet to hand over.
  const auto step = [&](ZSTD_inBuffer& input, ZSTD_EndDirective directive) {
    ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
    const std::size_t left = ZSTD_compressStream2(context.get(), &output, &input, directive);
    if (ZSTD_isError(left) != 0) throw HostError(std::string("cannot compress: ") + ZSTD_getErrorName(left));
    sink({buffer.data(), output.pos});
    return left;
  };
  bytes.copy_to([&](std::string_view piece) {
    for (ZSTD_inBuffer input{piece.data(), piece.size(), 0}; input.pos < input.size;) step(input, ZSTD_e_continue);
  });
  for (ZSTD_inBuffer nothing{}; step(nothing, ZSTD_e_end) != 0;) continue;
}

void decompress(const ByteSource& frame, const ByteSink& sink) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw_host_error("decompress", ENOMEM);
  std::string buffer(ZSTD_DStreamOutSize(), '\0');
  bool ended = false;
  // zstd takes the last byte of a frame only once it has handed over all the content.
  frame.copy_to([&](std::string_view piece) {
    for (ZSTD_inBuffer input{piece.data(), piece.size(), 0}; input.pos < input.size;) {
      ZSTD_outBuffer output{buffer.data(), buffer.size(), 0};
      const std::size_t wanted = ZSTD_decompressStream(context.get(), &output, &input);
      if (ended || ZSTD_isError(wanted) != 0) throw DamagedData();
      ended = wanted == 0;
      sink({buffer.data(), output.pos});
    }
  });
  if (!ended) throw DamagedData();
}

std::uint64_t content_size(std::string_view start) {
  const std::uint64_t size = ZSTD_getFrameContentSize(start.data(), start.size());
  if (size > kLargest) throw DamagedData();
  return size;
}

}  // namespace liga::store
