#include "reading/file_kind.hpp"

#include <elf.h>
#include <magic.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>

#include "liga/core/bytes.hpp"
#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "liga/referee/elf.hpp"
#include "reading/library_folder.hpp"

namespace liga::admission {
namespace {

constexpr std::array<std::string_view, 7> kArchiveTypes = {
    "application/zip",     "application/java-archive", "application/x-tar", "application/gzip",
    "application/x-bzip2", "application/x-xz",         "application/zstd"};

constexpr std::uint64_t kExaminedBytes = 16 * kKiB;

// These bytes are untrusted and libmagic runs outside the sandbox, so its parsers and decompressors are off.
constexpr int kSignaturesOnly = MAGIC_MIME_TYPE | MAGIC_NO_CHECK_APPTYPE | MAGIC_NO_CHECK_CDF |
                                MAGIC_NO_CHECK_COMPRESS | MAGIC_NO_CHECK_CSV | MAGIC_NO_CHECK_ELF | MAGIC_NO_CHECK_JSON;

using Magic = std::unique_ptr<magic_set, void (*)(magic_t)>;

Magic load_signatures() {
  Magic magic(::magic_open(kSignaturesOnly), ::magic_close);
  if (!magic) throw std::bad_alloc();
  // A tarball of Liga has the signatures beside its own copy of the library.
  const fs::path bundled = library_folder(&magic_open) / "magic.mgc";
  if (::magic_load(magic.get(), ::access(bundled.c_str(), R_OK) == 0 ? bundled.c_str() : nullptr) != 0)
    throw LastingHostError(Message{"file.no_signatures"});
  return magic;
}

}  // namespace

std::string media_type_of(const Content& content) {
  static const Magic magic = load_signatures();
  static std::mutex mutex;
  const std::string start = content.read(kExaminedBytes);
  // The tests for text find a web page in any source that mentions a tag, so they run only on what starts as markup.
  const int flags =
      kSignaturesOnly | (trim(start).starts_with('<') ? 0 : MAGIC_NO_CHECK_TEXT | MAGIC_NO_CHECK_ENCODING);
  // Version 5.46 of libmagic, which Debian 13 has, recognises a zip file only through a descriptor.
  const Descriptor file(::memfd_create("signature", MFD_CLOEXEC));
  if (!file) throw_host_error("read", "signature", errno);
  write_all(file.get(), start, "signature");
  ::lseek(file.get(), 0, SEEK_SET);
  const std::lock_guard lock(mutex);
  ::magic_setflags(magic.get(), flags);
  const char* type = ::magic_descriptor(magic.get(), file.get());
  return type != nullptr ? type : "";
}

bool is_archive(const Content& content) { return std::ranges::count(kArchiveTypes, media_type_of(content)) != 0; }

bool is_elf(const Content& content) { return content.read(SELFMAG) == ELFMAG; }

bool is_program(const File& file) {
  const auto elf = referee::read_elf(file.content);
  return elf && elf->kind == referee::Elf::Kind::program;
}

}  // namespace liga::admission
