// A finished game in Portable Game Notation (PGN).
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ending.hpp"
#include "fen.hpp"
#include "game.hpp"

namespace chess {

inline std::string result_of(const Ending& ending) {
  if (!ending.winner) return "1/2-1/2";
  return *ending.winner == kWhite ? "1-0" : "0-1";
}

// Returns "12." before a move of White's, and "12..." before one of Black's.
inline std::string move_label(const Position& position) {
  return std::to_string(position.move_number) + (position.mover == kWhite ? "." : "...");
}

inline std::string wrapped(const std::vector<std::string>& words) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    if (text.size() - line_start + word.size() >= 79) {
      text += '\n';
      line_start = text.size();
    } else if (!text.empty()) {
      text += ' ';
    }
    text += word;
  }
  return text + '\n';
}

// A judge is told neither the date nor the players. Liga puts their names in place of {seat0} and {seat1}.
inline std::string pgn(const Game& game, const Ending& ending, const std::string& opening) {
  std::vector<std::pair<const char*, std::string>> tags = {
      {"Event", "Liga"},    {"Site", "?"},        {"Date", "????.??.??"},       {"Round", "?"},
      {"White", "{seat0}"}, {"Black", "{seat1}"}, {"Result", result_of(ending)}};
  if (const std::string start = fen(game.positions().front()); start != kUsualStart) {
    tags.emplace_back("SetUp", "1");
    tags.emplace_back("FEN", start);
  }
  if (!opening.empty()) tags.emplace_back("Opening", opening);
  tags.emplace_back("PlyCount", std::to_string(game.played().size()));
  tags.emplace_back("Termination", ending.termination);
  std::string text;
  for (const auto& [name, value] : tags) text += std::string("[") + name + " \"" + value + "\"]\n";

  std::vector<std::string> words;
  for (std::size_t ply = 0; ply < game.played().size(); ++ply) {
    const Position& position = game.positions()[ply];
    words.push_back((ply == 0 || position.mover == kWhite ? move_label(position) + ' ' : "") + game.played()[ply].san);
  }
  words.push_back('{' + ending.english + '}');
  words.push_back(result_of(ending));
  return text + '\n' + wrapped(words) + '\n';
}

}  // namespace chess
