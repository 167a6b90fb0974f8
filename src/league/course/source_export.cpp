#include "liga/league/course/source_export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "liga/core/signals.hpp"
#include "liga/league/course/copied_work.hpp"
#include "liga/league/leagues/database.hpp"
#include "liga/league/submissions/submissions.hpp"

namespace liga::league {
namespace {

// A name that had to be changed gets the id, so that it cannot become another's.
std::string file_name_for(const std::string& name, std::int64_t id) {
  std::string safe = name.substr(0, 200);
  std::ranges::replace_if(
      safe, [](char byte) { return std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos; }, '_');
  if (safe.empty() || safe.front() == '.') safe.insert(0, "_");
  return safe == name ? name : fmt::format("{}_{}", id, safe);
}

void add_files(Database& database, const Submission& submission, const std::string& folder,
               admission::CodeReader& reader, std::vector<File>& files) {
  throw_if_interrupted();
  admission::Upload upload = upload_of(database, submission);
  upload.filename = file_name_for(upload.filename, number_of(submission.id));
  try {
    for (File& file : reader.files_in(upload)) files.push_back({folder + file.path, std::move(file.content)});
  } catch (const Refusal&) {
    files.push_back({folder + upload.filename, upload.content});
  }
}

}  // namespace

std::vector<File> exported_sources(Database& database, LeagueId league, ExportedVersions versions,
                                   admission::CodeReader& reader) {
  const Transaction snapshot(database, Transaction::For::reading);
  std::vector<File> files;
  for (const Entrant& entrant : entrants_in(database, league)) {
    const std::string folder = file_name_for(entrant.name, number_of(entrant.id)) + '/';
    if (versions == ExportedVersions::current) {
      if (const auto entry = entry_of(database, entrant)) add_files(database, *entry, folder, reader, files);
      continue;
    }
    for (const Submission& each : submissions_of(database, entrant.id)) {
      if (each.upload) add_files(database, each, fmt::format("{}{}/", folder, number_of(each.id)), reader, files);
    }
  }
  return files;
}

}  // namespace liga::league
