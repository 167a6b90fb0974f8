#include "helper/landlock/file_view.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>

#include "helper/process_group.hpp"

namespace liga::sandbox::helper {
namespace {

using Area = FoundFile::Area;

constexpr int kMostLinks = 40;

// The other files of a process tell of the host's mounts, network and users, or could change the process.
constexpr std::array<std::string_view, 13> kProcFiles = {
    "auxv", "cmdline", "comm", "environ", "exe", "fd", "limits", "maps", "smaps", "stat", "statm", "status", "task"};

bool lies_in(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

// Removes the first name from `path`, and returns it.
std::string_view take_name(std::string_view& path) {
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  const std::string_view name = path.substr(0, path.find('/'));
  path.remove_prefix(name.size());
  return name;
}

std::string read_link(const std::string& path) {
  std::array<char, PATH_MAX> target;
  return {target.data(),
          static_cast<std::size_t>(std::max<ssize_t>(::readlink(path.c_str(), target.data(), target.size()), 0))};
}

bool is_own_proc_link(std::string_view path) { return path == "/proc/self" || path == "/proc/thread-self"; }

bool is_shown_in_proc(std::string_view path, pid_t program) {
  if (is_own_proc_link(path)) return true;
  take_name(path);
  const std::string_view id_text = take_name(path);
  pid_t id = 0;
  std::from_chars(id_text.begin(), id_text.end(), id);
  std::string_view name = take_name(path);
  if (name == "task") {
    take_name(path);
    name = take_name(path);
  }
  return is_in_tree(id, program) && (name.empty() || std::ranges::count(kProcFiles, name) != 0);
}

}  // namespace

FileView::FileView(const Request& request) {
  const Plan& plan = request.plan;
  if (plan.root == Root::empty) return;
  const auto show = [&](const Plan::Path& path, Area area) {
    std::array<char, PATH_MAX> real;
    request.require(SetupStep::supervision, ::realpath(path.source.c_str(), real.data()) == nullptr ? -1 : 0);
    shown_.push_back({path.inside, real.data(), area, path.inside != path.source});
  };
  show(plan.scratch, Area::scratch);
  for (const Plan::Path& bind : plan.binds) show(bind, Area::shown);
  for (const Plan::Path& link : plan.links) shown_.push_back({link.inside, link.inside});
  if (plan.proc) shown_.push_back({"/proc", "/proc", Area::proc});
  // The kernel tells a program the host's path of its own file, and many programs write to /tmp whatever they are told.
  show({plan.files.source, plan.files.source}, Area::shown);
  if (plan.forks) show({"/tmp", plan.scratch.source}, Area::scratch);
}

FoundFile FileView::look_up(const Viewer& viewer, std::string inside) const {
  const Shown* nearest = nullptr;
  bool leads_on = false;
  for (const Shown& each : shown_) {
    if (lies_in(inside, each.inside)) {
      if (nearest == nullptr || each.inside.size() > nearest->inside.size()) nearest = &each;
    } else if (lies_in(each.inside, inside)) {
      leads_on = true;
    }
  }
  FoundFile found{.inside = std::move(inside)};
  found.is_top = nearest != nullptr && nearest->inside == found.inside;
  const bool is_shown = nearest != nullptr && (nearest->area == Area::shown || !leads_on || found.is_top) &&
                        (nearest->area != Area::proc || !found.is_top);
  if (!is_shown) {
    found.error = leads_on || found.is_top ? 0 : ENOENT;
    found.status.st_mode = S_IFDIR | 0555;
    found.status.st_nlink = 2;
    found.status.st_ino = std::hash<std::string>()(found.inside);
    return found;
  }
  found.area = nearest->area;
  found.host = nearest->host + found.inside.substr(nearest->inside.size());
  found.is_as_on_host = !nearest->is_moved || leads_on || found.inside == "/tmp";
  if (found.area == Area::proc && !is_shown_in_proc(found.inside, viewer.program)) {
    found.error = ENOENT;
  } else if (::lstat(found.host.c_str(), &found.status) != 0) {
    found.error = errno;
  } else if (is_root_ && found.area == Area::shown && (found.status.st_mode & S_IROTH) == 0) {
    // Root owns the system's files, but a program is to read only what any user may.
    found.error = EACCES;
  }
  return found;
}

FoundFile FileView::find(const Viewer& viewer, std::string path, LastLink last_link) const {
  FoundFile found = look_up(viewer, "");
  bool is_as_on_host = true;
  int links = 0;
  for (std::string_view rest = path; found.error == 0 && !rest.empty();) {
    if (!S_ISDIR(found.status.st_mode)) return {ENOTDIR};
    const std::string_view name = take_name(rest);
    if (name.empty() || name == ".") continue;
    FoundFile next = look_up(viewer, name == ".." ? found.inside.substr(0, found.inside.rfind('/'))
                                                  : std::string(found.inside).append("/").append(name));
    is_as_on_host = is_as_on_host && next.is_as_on_host;
    next.can_be_made = next.error == ENOENT && rest.find_first_not_of('/') == std::string_view::npos;
    if (next.error != 0 || !S_ISLNK(next.status.st_mode) || (rest.empty() && last_link == LastLink::keep)) {
      found = std::move(next);
      continue;
    }
    if (++links > kMostLinks) return {ELOOP};
    path = target_of(viewer, next).append(rest);
    rest = path;
    if (rest.starts_with('/')) found = look_up(viewer, "");
  }
  found.is_as_on_host = is_as_on_host;
  return found;
}

std::string FileView::target_of(const Viewer& viewer, const FoundFile& link) const {
  if (link.area != Area::proc) return read_link(link.host);
  if (!is_own_proc_link(link.inside)) return seen_as(read_link(link.host));
  return std::to_string(process_of(viewer.thread)) +
         (link.inside == "/proc/self" ? "" : "/task/" + std::to_string(viewer.thread));
}

std::string FileView::path_behind(pid_t thread, const std::string& link) const {
  return seen_as(read_link("/proc/" + std::to_string(thread) + '/' + link));
}

std::string FileView::seen_as(const std::string& host) const {
  const auto shown = std::ranges::find_if(shown_, [&](const Shown& each) { return lies_in(host, each.host); });
  return shown == shown_.end() ? host : shown->inside + host.substr(shown->host.size());
}

}  // namespace liga::sandbox::helper
