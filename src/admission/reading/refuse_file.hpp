#pragma once

#include "liga/core/message.hpp"
#include "liga/model/program.hpp"
#include "liga/referee/elf.hpp"

// These checks refuse an upload for what its files are, before anything is built. The refuse_ functions throw Refused.
namespace liga::admission {

// Returns the reason and the remedy if `file` is of a kind that people send by mistake, such as a PDF or an .exe.
std::optional<Message> wrong_kind_reason(const File& file);

// Returns the executable's headers if this host can run it.
referee::Elf refuse_unless_runnable(const File& executable);
void refuse_unless_source(const File& file);
void refuse_if_too_much_source(const std::string& name, std::uint64_t size);
[[noreturn]] void refuse_unknown_language(const File& file);
[[noreturn]] void refuse_without_program(const std::string& name, const std::vector<File>& files);

// Returns whether a file is a program, a document or an editor's own, and so is no data that a bot would read.
bool is_built_file(const File& file);

}  // namespace liga::admission
