#include "commands/games/import_plan.hpp"

#include <algorithm>
#include <array>

#include "liga/admission/game_builder.hpp"
#include "liga/core/spelling.hpp"
#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "liga/games/judged/manifest.hpp"
#include "liga/games/protocols/known_protocols.hpp"

namespace liga::cli {
namespace {

// "Tron/TronReferee.cs" and "tron/src/Referee.java" both give "tron".
std::string game_name_in(const fs::path& judge) {
  constexpr std::array<std::string_view, 4> kNoNames = {"", "main", "src", "java"};
  for (fs::path path = judge; path.has_relative_path(); path = path.parent_path()) {
    std::string name = replace_all(ascii_lower(path.stem().native()), " ", "-");
    for (const char* role : {"referee", "judge"}) name = replace_all(replace_all(name, role, ""), "--", "-");
    name.erase(0, name.find_first_not_of("-_"));
    name.erase(name.find_last_not_of("-_") + 1);
    if (std::ranges::count(kNoNames, name) == 0) return name;
  }
  return "";
}

// Adds a file, a folder or an archive to the game, and returns its path there.
std::string add_to_import(GameImportPlan& plan, const fs::path& typed, const std::string& place,
                          sandbox::Protection protection) {
  const std::vector<File> files = admission::files_of(admission::Upload::from_disk(typed), protection);
  const fs::path inside = fs::weakly_canonical(typed).lexically_relative(fs::weakly_canonical(plan.folder));
  const bool is_lone = files.size() == 1 && files.front().path == typed.filename();
  const bool is_there = stays_inside(inside.native()) && (is_lone || fs::is_directory(typed));
  std::string path = is_there ? inside.string() : is_lone ? place + '/' + files.front().path : place;
  for (const File& file : files) {
    plan.game.files.push_back({is_lone ? path : path + '/' + file.path, file.content});
    if (!is_there) plan.new_files.push_back(plan.game.files.back());
  }
  return path;
}

}  // namespace

GameImportPlan plan_import(const Arguments& arguments) {
  const fs::path judge = arguments.required("FILE");
  const std::string name = arguments.text("--name").value_or(game_name_in(fs::weakly_canonical(fs::absolute(judge))));
  if (!games::judged::is_plain_name(name)) throw UsageError(Message{"cli.game.no_name", {{"name", excerpt(name)}}});
  GameImportPlan plan{{.name = name, .protocol = arguments.text("--protocol")}, name};
  plan.game.seats = arguments.number("--seats", 1, games::kMostSeats);
  const std::vector<std::string> protocols = games::protocols::protocol_names();
  if (plan.game.protocol && std::ranges::count(protocols, *plan.game.protocol) == 0)
    throw UsageError(no_such("protocol", *plan.game.protocol, protocols));

  const sandbox::Protection protection = chosen_protection(arguments);
  plan.game.judge = add_to_import(plan, judge, "judge", protection);
  std::error_code ignored;
  const fs::path manifest = plan.folder / games::judged::kManifestFile;
  const bool is_taken =
      !plan.new_files.empty() && fs::exists(plan.folder, ignored) && !fs::is_empty(plan.folder, ignored);
  if (is_taken || fs::exists(manifest, ignored))
    throw Refusal(Message{"cli.game.import_taken", {{"path", (is_taken ? plan.folder : manifest).string()}}});
  if (const auto bot = arguments.text("--house")) plan.game.house = add_to_import(plan, *bot, "house", protection);
  return plan;
}

void write_import(const GameImportPlan& plan, const std::string& manifest) {
  for (const File& file : plan.new_files) {
    make_folders((plan.folder / file.path).parent_path());
    write_file(plan.folder / file.path, file.content.read());
  }
  write_file(plan.folder / games::judged::kManifestFile, manifest);
}

}  // namespace liga::cli
