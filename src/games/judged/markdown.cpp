#include "judged/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "liga/core/text.hpp"

namespace liga::games::judged {
namespace {

std::vector<cmark_node*> nodes_in(cmark_node* document) {
  std::vector<cmark_node*> nodes;
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document), cmark_iter_free);
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  }
  return nodes;
}

// The library would drop HTML without a trace, and with it a rule such as "print <row> <column>".
void show_as_text(cmark_node* html) {
  const std::string source = cmark_node_get_literal(html);
  if (source.starts_with("<!--")) return;
  cmark_node* shown =
      cmark_node_new(cmark_node_get_type(html) == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT);
  cmark_node_set_literal(shown, source.c_str());
  cmark_node_replace(html, shown);
  cmark_node_free(html);
}

void lower_headings(const std::vector<cmark_node*>& nodes) {
  std::vector<cmark_node*> headings;
  std::ranges::copy_if(nodes, std::back_inserter(headings), cmark_node_get_heading_level);
  if (headings.empty()) return;
  const int highest = cmark_node_get_heading_level(std::ranges::min(headings, {}, cmark_node_get_heading_level));
  for (cmark_node* heading : headings)
    cmark_node_set_heading_level(heading, std::min(cmark_node_get_heading_level(heading) - highest + 2, 6));
}

}  // namespace

std::string html_of_markdown(std::string_view markdown,
                             const std::function<std::string(const std::string&)>& picture_url) {
  // The library keeps its extensions' special characters in a global table while it parses.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                      cmark_parser_free);
  for (const char* extension : {"table", "strikethrough", "autolink"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()), cmark_node_free);

  const std::vector<cmark_node*> nodes = nodes_in(document.get());
  lower_headings(nodes);
  for (cmark_node* node : nodes) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_IMAGE) cmark_node_set_url(node, picture_url(cmark_node_get_url(node)).c_str());
    if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) show_as_text(node);
  }
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  // What scrolls sideways must be within reach of the keyboard.
  return replace_all(replace_all(html.get(), "<pre>", R"(<pre tabindex="0">)"), "<table>", R"(<table tabindex="0">)");
}

}  // namespace liga::games::judged
