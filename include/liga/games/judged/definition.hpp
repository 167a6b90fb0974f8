#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "liga/games/game.hpp"
#include "liga/games/judged/manifest.hpp"
#include "liga/model/program.hpp"

// Games whose rules are held by a judge, which is a program that comes in the game's folder.
namespace liga::games::judged {

// Rules, starters and a viewer are read whole for a page.
constexpr std::uint64_t kLargestText = 2 * kMiB;

// One version of such a game. A Game owns it and never changes it, so any thread may use it.
struct GameDefinition {
  struct BuiltJudge {
    Program program;
    Digest digest;
  };

  Manifest manifest;
  // The game's files, in order of path. They have the form of a program, so that they are stored, cached and sent to
  // workers as programs are. The version is the digest of that form.
  Program folder;
  Digest version;
  std::optional<BuiltJudge> judge;  // A game whose judge has not been built can be shown, but not played.

  // Returns null if the game has no such file.
  [[nodiscard]] const File* file(std::string_view path) const;
  // Returns the file at `path` under its own name, or else all the files below it by their paths from there.
  [[nodiscard]] std::vector<File> files_at(const std::string& path) const;
  // Returns the text of a file that the manifest names, such as the rules.
  [[nodiscard]] std::string text_of(const std::string& path) const;
  [[nodiscard]] std::vector<Starter> starters(Locale locale) const;
};

}  // namespace liga::games::judged
