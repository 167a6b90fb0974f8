#include "liga/referee/elf.hpp"

#include <elf.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <map>

namespace liga::referee {
namespace {

#if defined(__x86_64__)
constexpr int kOwnMachine = EM_X86_64;
#elif defined(__aarch64__)
constexpr int kOwnMachine = EM_AARCH64;
#else
#error "Liga's sandbox is written for x86-64 and 64-bit ARM"
#endif

// Sizes are capped at this, so that their sums cannot overflow. No real program comes near it.
constexpr std::uint64_t kHuge = std::uint64_t{1} << 46;
constexpr std::size_t kMostSegments = 64;

template <typename Header>
std::optional<Header> header_at(const Content& bytes, std::uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Header)) return std::nullopt;
  Header header{};
  std::memcpy(&header, bytes.part(offset).read(sizeof header).data(), sizeof header);
  return header;
}

const char* processor_of(const Elf64_Ehdr& header) {
  if (header.e_machine == EM_X86_64) return header.e_ident[EI_CLASS] == ELFCLASS64 ? "x86-64" : "x32";
  const std::map<int, const char*> names = {
      {EM_386, "32-bit x86"}, {EM_ARM, "32-bit ARM"}, {EM_AARCH64, "64-bit ARM"}, {EM_RISCV, "RISC-V"}};
  return names.contains(header.e_machine) ? names.at(header.e_machine) : "another kind of";
}

}  // namespace

std::optional<Elf> read_elf(const Content& bytes) {
  const auto header = header_at<Elf64_Ehdr>(bytes, 0);
  if (!header || bytes.read(SELFMAG) != ELFMAG) return std::nullopt;
  Elf elf;
  if (header->e_machine != kOwnMachine || header->e_ident[EI_CLASS] != ELFCLASS64) {
    elf.foreign_processor = processor_of(*header);
    return elf;
  }
  if (header->e_type == ET_REL) return Elf{Elf::Kind::object_file};
  if ((header->e_type != ET_EXEC && header->e_type != ET_DYN) || header->e_phentsize != sizeof(Elf64_Phdr) ||
      header->e_phnum == 0 || header->e_phnum > kMostSegments || header->e_phoff > kHuge) {
    return std::nullopt;
  }
  if (header->e_entry == 0) elf.kind = Elf::Kind::library;

  for (std::size_t i = 0; i < header->e_phnum; ++i) {
    const auto segment = header_at<Elf64_Phdr>(bytes, header->e_phoff + i * sizeof(Elf64_Phdr));
    if (!segment) return std::nullopt;
    if (segment->p_type == PT_LOAD || segment->p_type == PT_TLS) elf.memory_bytes += std::min(segment->p_memsz, kHuge);
    if (segment->p_filesz == 0 || (segment->p_type != PT_LOAD && segment->p_type != PT_INTERP)) continue;
    elf.file_bytes = std::max(elf.file_bytes, std::min(segment->p_offset, kHuge) + std::min(segment->p_filesz, kHuge));
    if (segment->p_type == PT_INTERP && segment->p_offset < bytes.size()) {
      const std::string path = bytes.part(segment->p_offset, segment->p_filesz).read(PATH_MAX);
      if (path.size() < 2 || path.find('\0') != path.size() - 1) return std::nullopt;
      elf.loader = path.substr(0, path.size() - 1);
    }
  }
  return elf;
}

}  // namespace liga::referee
