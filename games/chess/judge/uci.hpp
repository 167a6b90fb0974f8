// What the judge says to engines in the Universal Chess Interface (UCI), and how it reads their answers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "fen.hpp"
#include "game.hpp"
#include "notation.hpp"

namespace chess {

constexpr std::string_view kBlanks = " \t\r";

// A bot that has no move generator prints this line before "uciok". Engines complain of commands that they do not know,
// so only such a bot is sent the hints.
constexpr std::string_view kWishForHints = "option name LigaHints";

inline std::string trimmed(const std::string& text) {
  const std::size_t first = text.find_first_not_of(kBlanks);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

// `options` is a list such as "Hash=16, Threads=1". An engine reads its commands in order, and so has printed "uciok"
// before it meets the rest. They go together so that all of its start-up falls in the time allowed for a first reply.
inline std::string greeting(const std::string& options) {
  std::string text = "uci\n";
  std::istringstream list(options);
  for (std::string option; std::getline(list, option, ',');) {
    const std::size_t equals = option.find('=');
    if (trimmed(option).empty()) continue;
    text += "setoption name " + trimmed(option.substr(0, equals));
    if (equals != std::string::npos) text += " value " + trimmed(option.substr(equals + 1));
    text += '\n';
  }
  return text + "ucinewgame\nisready\n";
}

inline std::string position_command(const std::string& start, const Game& game) {
  return "position " + start + (game.played().empty() ? "" : " moves") + game.uci_moves() + '\n';
}

inline std::string hints(const Game& game) {
  std::string in_uci = "legal";
  std::string in_san = "san";
  for (const Move move : game.legal()) {
    in_uci += ' ' + uci(move);
    in_san += ' ' + san(game.position(), game.legal(), move);
  }
  return "fen " + fen(game.position()) + '\n' + in_uci + '\n' + in_san + '\n';
}

struct SearchLimits {
  std::array<std::int64_t, 2> time_left_ms{};
  std::int64_t increment_ms = 0;
  std::int64_t nodes = 0;  // There is no limit on nodes if this is 0, and likewise for the depth.
  std::int64_t depth = 0;
};

// The clocks are always sent, since some engines ignore a limit on nodes, and would then think for ever.
inline std::string go_command(const SearchLimits& limits) {
  const std::string increment = std::to_string(limits.increment_ms);
  std::string text = "go wtime " + std::to_string(limits.time_left_ms[kWhite]) + " btime " +
                     std::to_string(limits.time_left_ms[kBlack]) + " winc " + increment + " binc " + increment;
  if (limits.nodes > 0) text += " nodes " + std::to_string(limits.nodes);
  if (limits.depth > 0) text += " depth " + std::to_string(limits.depth);
  return text + '\n';
}

// Returns the legal move that a line such as "bestmove e7e8q ponder a2a3" names, in small letters or in capitals.
inline std::optional<Move> read_best_move(std::string_view line, const Game& game) {
  constexpr std::string_view kCommand = "bestmove";
  const std::size_t start = line.find_first_not_of(kBlanks, kCommand.size());
  if (line.substr(0, kCommand.size()) != kCommand || start == kCommand.size() || start == std::string_view::npos) {
    return std::nullopt;
  }
  std::string word(line.substr(start, line.find_first_of(kBlanks, start) - start));
  for (char& letter : word) {
    if (letter >= 'A' && letter <= 'Z') letter = kind_of(letter);
  }
  const Moves& legal = game.legal();
  const auto move = std::find_if(legal.begin(), legal.end(), [&](Move each) { return uci(each) == word; });
  if (move == legal.end()) return std::nullopt;
  return *move;
}

}  // namespace chess
