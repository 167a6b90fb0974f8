#pragma once

#include <string>
#include <vector>

#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"
#include "reading/source_text.hpp"

// These functions tell which language an upload is written in.
namespace liga::admission {

// Returns the language of the file's extension, unless its text plainly shows another. Returns null if neither tells.
const referee::Language* recognise(const SourceFile& file);

// Returns the language of the bot in an archive, or null if the archive has no code.
const referee::Language* main_language(const std::vector<File>& files);

enum class FileRole { unit, header, other };
FileRole role_of(const std::string& path, const referee::Language& language);

// Returns a list such as "C, C++, Java", for a message.
std::string language_titles();

}  // namespace liga::admission
