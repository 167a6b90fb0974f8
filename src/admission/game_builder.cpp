#include "liga/admission/game_builder.hpp"

#include <algorithm>

#include "liga/admission/builder.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/make_game.hpp"
#include "reading/archive.hpp"
#include "reading/file_kind.hpp"
#include "reading/refused.hpp"

namespace liga::admission {
namespace {

// Returns whether `path` is `other`, or lies in that folder.
bool is_at(const std::string& path, const std::string& other) { return (path + '/').starts_with(other + '/'); }

void drop_own_output(std::vector<File>& files) {
  constexpr std::string_view kStartOfLog = R"({"type":"match",)";
  std::vector<std::string> data_directories;
  for (const File& file : files) {
    if (fs::path(file.path).filename() == "liga.db") data_directories.push_back(fs::path(file.path).parent_path());
  }
  std::erase_if(files, [&](const File& file) {
    return file.content.read(kStartOfLog.size()) == kStartOfLog || file.path.starts_with("liga.db") ||
           std::ranges::any_of(data_directories, [&](const std::string& folder) { return is_at(file.path, folder); });
  });
}

// A judge that is one file is built with whatever lies beside or below it and has no other purpose.
Upload upload_of_judge(const games::judged::GameDefinition& game) {
  const std::string& path = game.manifest.judge;
  if (game.file(path) == nullptr) return Upload::of(path, game.files_at(path));
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  std::vector<std::string> others = game.manifest.other_paths();
  others.emplace_back(games::judged::kManifestFile);
  std::vector<File> files;
  for (const File& file : game.folder.files) {
    const bool is_other =
        std::ranges::any_of(others, [&](const std::string& other) { return is_at(file.path, other); });
    if (file.path == path || (file.path.starts_with(folder) && !is_other))
      files.push_back({file.path.substr(folder.size()), file.content});
  }
  Upload upload = Upload::of(path, files);
  upload.entry = path.substr(folder.size());
  return upload;
}

[[noreturn]] void refuse_game(const char* code, const std::string& name, const std::vector<Message>& reasons) {
  throw Refusal(Message{code, {{"name", name}, {"reasons", one_to_a_line(reasons)}}});
}

}  // namespace

std::vector<File> files_of(const Upload& upload, sandbox::Protection protection) {
  const std::string name = excerpt(upload.filename, 200);
  if (upload.too_large || upload.content.size() > kLargestUpload)
    throw Refusal(Message{"game.too_large", {{"name", name}, {"limit", std::int64_t{kLargestUpload / kMiB}}}});
  if (!is_archive(upload.content)) return {{upload.filename, upload.content}};
  std::vector<File> files;
  try {
    sandbox::Sandbox sandbox(protection);
    files = unpack(sandbox, {name, upload.content}).files;
  } catch (const Refused& refused) {
    refuse_game("game.unreadable", name, refused.reasons);
  }
  drop_own_output(files);
  std::uint64_t size = 0;
  for (const File& file : files) size += file.content.size();
  if (size > kLargestUpload)
    throw Refusal(Message{"game.too_large", {{"name", name}, {"limit", std::int64_t{kLargestUpload / kMiB}}}});
  return files;
}

games::Game read_game(const Upload& upload, sandbox::Protection protection) {
  std::vector<File> files = files_of(upload, protection);
  if (!is_archive(upload.content))
    throw Refusal(Message{"game.not_archive", {{"name", excerpt(upload.filename, 200)}}});
  return games::judged::make_game(std::move(files));
}

games::Game build_game(const referee::ProgramCache& programs, sandbox::Protection protection, const games::Game& game) {
  const BuildResult built = Builder(programs, protection, game).build_judge(upload_of_judge(*game.judged));
  if (!built.program) refuse_game("game.judge_refused", game.name, built.refusal);
  return games::judged::make_game(game.judged->folder.files, programs.copy_of(*built.program));
}

void expect_house_bots_build(const referee::ProgramCache& programs, sandbox::Protection protection,
                             const games::Game& game) {
  std::vector<Upload> uploads;
  for (const games::HouseBot& bot : game.house_bots) uploads.push_back(Upload::of(bot));
  const std::vector<BuildResult> built = build_all(programs, protection, game, uploads);
  for (std::size_t i = 0; i < built.size(); ++i) {
    if (!built[i].program) refuse_game("game.house_bot_refused", game.house_bots[i].name, built[i].refusal);
  }
}

}  // namespace liga::admission
