#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace liga::games::judged {

// Turns GitHub's Markdown into HTML that is safe inside a page of the site. HTML in the source is shown as text, and
// the highest heading becomes an <h2>. `picture_url` maps the address of each picture to the one that the page uses.
std::string html_of_markdown(std::string_view markdown,
                             const std::function<std::string(const std::string&)>& picture_url);

}  // namespace liga::games::judged
