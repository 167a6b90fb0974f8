#pragma once

#include <string>
#include <vector>

#include "liga/model/program.hpp"
#include "liga/referee/language.hpp"
#include "source_text.hpp"

// Which language a submission is in.
namespace liga::admission {

// Of one file: its extension's, unless its text plainly says otherwise. Null if neither tells.
const referee::Language* recognise(const SourceFile& file);

// Of an archive: the one that most of its code is in. Null if it has none.
const referee::Language* main_language(const std::vector<File>& files);

enum class Role { unit, header, other };
Role role_of(const std::string& path, const referee::Language& language);

// "C, C++, Java", for a message.
std::string language_titles();

}  // namespace liga::admission
