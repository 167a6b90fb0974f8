#include "project_report.hpp"

#include <algorithm>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::admission {
namespace {

constexpr std::size_t kMostNamesListed = 12;
constexpr std::size_t kMostDataSearchedFor = 50;

// A program that opens no files gets no data, but its build may have read some, as #include does.
void add_unused_data(const Sources& sources, std::set<std::string>& left_out) {
  std::size_t searched = 0;
  for (const File& file : sources.other) {
    const std::string name = fs::path(file.path).filename();
    const auto names_it = [&](const SourceFile& source) { return contains(source.content, name); };
    if (++searched > kMostDataSearchedFor || std::ranges::none_of(sources.code, names_it)) left_out.insert(file.path);
  }
}

// A folder of which nothing is kept stands for all that is in it.
std::set<std::string> by_folder(const std::set<std::string>& left_out, const Sources& sources) {
  std::set<fs::path> kept_folders;
  const auto keep = [&](const std::string& path) {
    for (fs::path folder = path; !left_out.contains(path) && !(folder = folder.parent_path()).empty();)
      kept_folders.insert(folder);
  };
  for (const SourceFile& file : sources.code) keep(file.path);
  for (const File& file : sources.other) keep(file.path);
  std::set<std::string> names;
  for (const std::string& path : left_out) {
    fs::path name = path;
    while (name.has_parent_path() && !kept_folders.contains(name.parent_path())) name = name.parent_path();
    names.insert(excerpt(name == path ? path : name.native() + '/'));
  }
  return names;
}

}  // namespace

std::vector<Message> report_on_project(const Sources& sources, const std::string& built_start, bool with_data) {
  const std::string& start = built_start.empty() ? sources.start : built_start;
  std::vector<Message> report;
  if (!start.empty()) {
    report.push_back(
        {built_start.empty() ? "project.start" : "project.start_by_tool",
         {{"start", excerpt(sources.original_name_of(start), 200)}, {"tool", sources.language->project.file}}});
  }
  std::set<std::string> left_out = sources.left_out;
  if (!built_start.empty()) {
    left_out.insert(sources.starts.begin(), sources.starts.end());
    left_out.erase(built_start);
  }
  if (!with_data) add_unused_data(sources, left_out);
  const std::set<std::string> all = by_folder(left_out, sources);
  if (all.empty()) return report;
  const std::vector<std::string> listed(all.begin(), std::ranges::next(all.begin(), kMostNamesListed, all.end()));
  report.push_back({listed.size() < all.size() ? "project.left_out_and_more" : "project.left_out",
                    {{"names", join(listed, ", ")}, {"count", std::ssize(all) - std::ssize(listed)}}});
  return report;
}

}  // namespace liga::admission
