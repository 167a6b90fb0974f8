#include "layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/error.hpp"

namespace liga::sandbox {
namespace {

// Returns the path without dots, doubled slashes or a final slash.
fs::path plain_path(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::vector<fs::path> outermost_existing(std::vector<fs::path> paths) {
  std::ranges::transform(paths, paths.begin(), plain_path);
  std::ranges::sort(paths);
  std::vector<fs::path> kept;
  for (fs::path& path : paths) {
    std::error_code ignored;
    if ((kept.empty() || !is_within(path, kept.back())) && fs::exists(path, ignored)) kept.push_back(std::move(path));
  }
  return kept;
}

void expect_showable(const fs::path& path) {
  if (path.is_absolute() && path != "/" && path != "/dev" && !is_within(path, "/proc")) return;
  throw LastingHostError(fmt::format(
      "cannot show {} in the sandbox: \"show\" in languages.jsonc and sandbox.jsonc takes absolute paths, and not /, "
      "/dev or anything in /proc, as a sandbox has its own",
      path.string()));
}

// A shown folder can be mounted inside the scratch folder, unless its name may be needed there or Liga is going to
// collect all that the folder holds.
bool displaces_scratch(const fs::path& path, const fs::path& scratch, const Job& job) {
  if (!is_within(path, scratch)) return false;
  std::error_code ignored;
  return path == scratch || job.keep_scratch ||
         fs::exists(job.files / *path.lexically_relative(scratch).begin(), ignored);
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Layout layout_for(const Job& job, const Profile& profile) {
  if (profile.root == Root::empty) return {};
  std::vector<fs::path> wanted = profile.shown;
  wanted.insert(wanted.end(), job.shown.begin(), job.shown.end());
  Layout layout{.shown = outermost_existing(std::move(wanted))};
  for (const fs::path& path : layout.shown) {
    expect_showable(path);
    if (is_within(path, layout.files)) layout.files = "/liga-files";
    if (displaces_scratch(path, layout.scratch, job)) layout.scratch = "/liga-scratch";
  }
  return layout;
}

}  // namespace liga::sandbox
