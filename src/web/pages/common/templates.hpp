#pragma once

#include <string>
#include <string_view>

#include "liga/core/message.hpp"
#include "liga/model/json.hpp"

namespace liga::web {

// Fills a Mustache template: "table" is src/web/templates/table.mustache, and "blef/deal" is that game's
// web/deal.mustache. Null and empty text count as false. For each list "x" directly in `data`, "any_x" says whether
// the list has items. Any thread may call this. A missing template or message is a broken invariant.
//
// [[code]] in a template is that message in the locale. Its {arguments} are the template's variables, and its
// `backquoted` words are set as code. A sentence with a plural is made in C++ and passed as a variable.
std::string render(std::string_view name, const Json& data, Locale locale);

// Returns text as valid UTF-8 that is safe in a page, even in an attribute.
std::string escaped(std::string_view text);
// Returns a sentence as HTML, with its `backquoted` words set as code.
std::string sentence_html(std::string_view text);

}  // namespace liga::web
