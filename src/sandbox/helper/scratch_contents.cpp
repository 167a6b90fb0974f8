#include "helper/scratch_contents.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <cstring>

namespace liga::sandbox::helper {
namespace {

// Liga wrote the folder, so it holds only folders and plain files.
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

}  // namespace

void fill_scratch(const Request& request, uid_t owner) {
  const Plan& plan = request.plan;
  const std::string& scratch = plan.path_for_init(plan.scratch);
  if (plan.copies_files) copy_folder(request, plan.path_for_init(plan.files), scratch, owner);
  for (const Plan::Path& link : plan.scratch_links)
    request.require(SetupStep::scratch, ::symlink(link.source.c_str(), (scratch + '/' + link.inside).c_str()));
}

}  // namespace liga::sandbox::helper
