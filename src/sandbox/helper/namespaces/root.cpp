#include "helper/namespaces/root.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace liga::sandbox::helper {
namespace {

// Any folder will do to build the root on, because the sources of the binds are opened first.
constexpr const char* kMountPoint = "/dev";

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

// The options hide the host-wide files of /proc, and init's files.
void mount_proc(const Request& request) {
  request.require(SetupStep::proc, ::mkdir("proc", 0755));
  request.require(SetupStep::proc, ::mount("proc", "proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC,
                                           "subset=pid,hidepid=ptraceable"));
}

}  // namespace

int mount_scratch(const Plan& plan, const std::string& path, uid_t owner) {
  std::string options = "mode=0700,size=" + std::to_string(plan.scratch_bytes) +
                        ",nr_inodes=" + std::to_string(plan.most_scratch_files());
  if (owner != 0) options += ",uid=" + std::to_string(owner) + ",gid=" + std::to_string(owner);
  return ::mount("scratch", path.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str());
}

void enter_own_root(const Request& request, uid_t owner) {
  const Plan& plan = request.plan;
  // Private mounts cannot pass between the tree and the host.
  request.require(SetupStep::mounts, ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr));
  std::vector<Descriptor> trees;
  trees.reserve(plan.binds.size());
  for (std::uint32_t i = 0; i < plan.binds.size(); ++i) trees.push_back(read_only_copy(request, i));

  request.require(SetupStep::mounts, ::mount("root", kMountPoint, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755,size=1m"));
  request.require(SetupStep::mounts, ::chdir(kMountPoint));
  if (plan.root == Root::own) {
    const std::string scratch = "." + plan.scratch.inside;
    request.require(SetupStep::mounts, ::mkdir(scratch.c_str(), 0755));
    request.require(SetupStep::mounts, mount_scratch(plan, scratch, owner));
  }
  for (std::uint32_t i = 0; i < trees.size(); ++i) attach(request, trees[i], i);
  for (const Plan::Path& link : plan.links)
    request.require(SetupStep::mounts, ::symlink(link.source.c_str(), ("." + link.inside).c_str()));
  if (plan.proc) mount_proc(request);

  // Shuts off the way back to the host's root.
  request.require(SetupStep::change_root, ::syscall(SYS_pivot_root, ".", "."));
  request.require(SetupStep::change_root, ::umount2(".", MNT_DETACH));
  request.require(SetupStep::change_root, ::chdir("/"));
  mount_attr attributes{.attr_set = MOUNT_ATTR_RDONLY};
  request.require(SetupStep::mounts, ::mount_setattr(AT_FDCWD, "/", 0, &attributes, sizeof attributes));
}

}  // namespace liga::sandbox::helper
