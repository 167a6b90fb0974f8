#include "building/tool_job.hpp"

#include "building/refuse_build.hpp"
#include "liga/admission/reading/upload.hpp"
#include "liga/core/text.hpp"

namespace liga::admission {

sandbox::Job job_for_tools(const referee::Language& language, const std::string& profile, const fs::path& folder) {
  sandbox::Job job{.profile = profile,
                   .environment = language.environment,
                   .files = folder,
                   .shown = language.shown,
                   .resources = {kBuildMemory, language.reserve_mib * kMiB, 128, 4 * kLargestUpload},
                   .start = sandbox::Job::Start::in_files,
                   .keep_scratch = true};
  for (std::string& entry : job.environment)
    entry = replace_all(entry, "{memory_mib}", std::to_string(kBuildMemory / kMiB / 2));
  // These settings give messages in plain English and ASCII, whatever the host's language, and file names in UTF-8.
  job.environment.push_back("PATH=" + (language.prefix / "bin").native() + ":/usr/bin:/bin");
  for (const char* entry : {"HOME={scratch}", "TMPDIR={scratch}", "SOURCE_DATE_EPOCH=0"})
    job.environment.emplace_back(entry);
  job.environment.emplace_back(language.syntax == "c" ? "LANG=C" : "LANG=C.UTF-8");
  return job;
}

}  // namespace liga::admission
