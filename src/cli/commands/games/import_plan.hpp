#pragma once

#include "arguments/game_choice.hpp"
#include "liga/admission/game_import.hpp"

// Decides the name, the folder and the files of `liga game import`.
namespace liga::cli {

struct GameImportPlan {
  admission::GameImport game;
  fs::path folder;
  std::vector<File> new_files;  // those of the game's files that are not in the folder yet
};

// The folder has the game's name. It is new, unless the judge is in it already. Throws UsageError or Refusal.
GameImportPlan plan_import(const Arguments& arguments);

void write_import(const GameImportPlan& plan, const std::string& manifest);

}  // namespace liga::cli
