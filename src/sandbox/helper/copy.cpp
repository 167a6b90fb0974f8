#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <cstring>

#include "helper.hpp"

namespace liga::sandbox::helper {
namespace {

// Liga wrote these files, so they are only folders and plain files.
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

void copy_files(const Request& request, uid_t owner) {
  copy_folder(request, request.plan.files, request.plan.scratch, owner);
}

}  // namespace liga::sandbox::helper
