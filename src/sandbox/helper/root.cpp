#include <dirent.h>
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cstring>

#include "helper/helper.hpp"

namespace liga::sandbox::helper {
namespace {

// Any folder will do to build the root on, because the sources of the binds are opened first.
constexpr const char* kMountPoint = "/dev";
constexpr std::uint64_t kScratchFiles = 1024;

// Shuts off writing to the host, through a submount too, and changing the times of its files and devices.
Descriptor read_only_copy(const Request& request, std::uint32_t index) {
  const Plan::Path& bind = request.plan.binds[index];
  Descriptor tree(request.require(
      SetupStep::bind, ::open_tree(AT_FDCWD, bind.source.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE),
      index));
  mount_attr attributes{.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID};
  if (!bind.inside.starts_with("/dev/")) attributes.attr_set |= MOUNT_ATTR_NODEV;
  request.require(SetupStep::bind,
                  ::mount_setattr(tree.get(), "", AT_EMPTY_PATH | AT_RECURSIVE, &attributes, sizeof attributes), index);
  return tree;
}

void attach(const Request& request, const Descriptor& tree, std::uint32_t index) {
  const std::string path = "." + request.plan.binds[index].inside;
  for (std::size_t slash = 2; (slash = path.find('/', slash)) != std::string::npos; ++slash) {
    ::mkdir(path.substr(0, slash).c_str(), 0755);
  }
  struct stat status {};
  request.require(SetupStep::bind, ::fstat(tree.get(), &status), index);
  request.require(SetupStep::bind,
                  S_ISDIR(status.st_mode) ? ::mkdir(path.c_str(), 0755) : ::mknod(path.c_str(), S_IFREG, 0), index);
  request.require(SetupStep::bind, ::move_mount(tree.get(), "", AT_FDCWD, path.c_str(), MOVE_MOUNT_F_EMPTY_PATH),
                  index);
}

// The scratch folder dies with the namespace, so a program can leave no files for a later match.
Descriptor mount_scratch(const Request& request, uid_t owner) {
  const std::string path = "." + request.plan.scratch;
  std::string options = "mode=0700,size=" + std::to_string(request.plan.scratch_bytes) +
                        ",nr_inodes=" + std::to_string(kScratchFiles + request.plan.scratch_bytes / (64 * kKiB));
  if (owner != 0) options += ",uid=" + std::to_string(owner) + ",gid=" + std::to_string(owner);
  request.require(SetupStep::mounts, ::mkdir(path.c_str(), 0755));
  request.require(SetupStep::mounts, ::mount("scratch", path.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()));
  return Descriptor(request.require(SetupStep::mounts, ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)));
}

// The options hide the host-wide files of /proc, and init's files.
void mount_proc(const Request& request) {
  request.require(SetupStep::proc, ::mkdir("proc", 0755));
  request.require(SetupStep::proc, ::mount("proc", "proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC,
                                           "subset=pid,hidepid=ptraceable"));
}

}  // namespace

Descriptor enter_own_root(const Request& request, uid_t owner) {
  const Plan& plan = request.plan;
  // Private mounts cannot pass between the tree and the host.
  request.require(SetupStep::mounts, ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr));
  std::vector<Descriptor> trees;
  trees.reserve(plan.binds.size());
  for (std::uint32_t i = 0; i < plan.binds.size(); ++i) trees.push_back(read_only_copy(request, i));

  request.require(SetupStep::mounts, ::mount("root", kMountPoint, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755,size=1m"));
  request.require(SetupStep::mounts, ::chdir(kMountPoint));
  Descriptor scratch = mount_scratch(request, owner);
  for (std::uint32_t i = 0; i < trees.size(); ++i) attach(request, trees[i], i);
  if (plan.proc) mount_proc(request);

  // Shuts off the way back to the host's root.
  request.require(SetupStep::change_root, ::syscall(SYS_pivot_root, ".", "."));
  request.require(SetupStep::change_root, ::umount2(".", MNT_DETACH));
  request.require(SetupStep::change_root, ::chdir("/"));
  // Hides the host's name.
  request.require(SetupStep::namespaces, ::sethostname("liga", 4));
  return scratch;
}

void make_root_read_only(const Request& request) {
  mount_attr attributes{.attr_set = MOUNT_ATTR_RDONLY};
  request.require(SetupStep::mounts, ::mount_setattr(AT_FDCWD, "/", 0, &attributes, sizeof attributes));
}

void copy_folder(const Request& request, const std::string& from, const std::string& to, uid_t owner) {
  DIR* list = ::opendir(from.c_str());
  request.require(SetupStep::copy, list == nullptr ? -1 : 0);
  for (const dirent* entry = nullptr; list != nullptr && (entry = ::readdir(list)) != nullptr;) {
    if (std::strcmp(entry->d_name, ".") == 0 || std::strcmp(entry->d_name, "..") == 0) continue;
    const std::string source = from + '/' + entry->d_name;
    const std::string target = to + '/' + entry->d_name;
    struct stat status {};
    request.require(SetupStep::copy, ::stat(source.c_str(), &status));
    if (S_ISDIR(status.st_mode)) {
      request.require(SetupStep::copy, ::mkdir(target.c_str(), 0755));
      copy_folder(request, source, target, owner);
    } else {
      const Descriptor in(request.require(SetupStep::copy, ::open(source.c_str(), O_RDONLY | O_CLOEXEC)));
      const Descriptor out(
          request.require(SetupStep::copy, ::open(target.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0755)));
      while (request.require(SetupStep::copy, ::sendfile(out.get(), in.get(), nullptr, 64 * kMiB)) > 0) continue;
    }
    if (owner != 0) request.require(SetupStep::copy, ::chown(target.c_str(), owner, owner));
  }
  if (list != nullptr) ::closedir(list);
}

}  // namespace liga::sandbox::helper
