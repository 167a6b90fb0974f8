// The judge of chess. It speaks Liga's lines of JSON on its own input and output, and UCI through them to the engines.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <exception>
#include <iostream>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include "ending.hpp"
#include "fen.hpp"
#include "frame.hpp"
#include "game.hpp"
#include "openings.hpp"
#include "pgn.hpp"
#include "uci.hpp"

namespace chess {
namespace {

constexpr std::array<const char*, 2> kSeats = {"0", "1"};

Json hear_liga() {
  std::string line;
  if (!std::getline(std::cin, line)) throw std::runtime_error("the input ended before the game did");
  return Json::parse(line);
}

// A foul quotes a reply, and may cut it in the middle of a character, which is then replaced.
void tell_liga(const Json& message) {
  std::cout << message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' << std::flush;
}

Position first_position(const Json& settings) {
  const std::string text = trimmed(settings.at("fen"));
  return read_fen(text.empty() ? kUsualStart : text);
}

class Judge {
 public:
  explicit Judge(const Json& start)
      : settings_(start.at("settings")),
        has_person_(start.value("person", false)),
        most_plies_(settings_.at("most_plies")),
        game_(first_position(settings_)) {
    limits_.increment_ms = start.at("clock").value("increment_ms", 0);
    limits_.nodes = settings_.at("nodes");
    limits_.depth = settings_.at("depth");
    if (fen(game_.position()) != kUsualStart) start_ = "fen " + fen(game_.position());
    play_opening(start.at("seed"));
  }

  void run() {
    std::optional<Ending> ending = greet();
    while (!ending) {
      ending = ending_of(game_, most_plies_);
      if (!ending) ending = play_turn();
    }
    finish(*ending);
  }

 private:
  void play_opening(const std::string& seed) {
    std::seed_seq digits(seed.begin(), seed.end());
    Chance chance(digits);
    if (settings_.at("book") == true && start_ == "startpos") opening_ = play_book_line(game_, chance);
    play_random_plies(game_, settings_.at("random_plies"), chance);
  }

  // Both engines start up at once.
  std::optional<Ending> greet() {
    Json message;
    for (const Colour seat : {kWhite, kBlack}) {
      message["send"][kSeats[seat]] = greeting(settings_.at("options"));
      message["ask"].push_back({{"seat", seat}, {"until", "readyok"}});
      if (has_person_) message["ask"].back()["choices"]["Start"] = "readyok";
    }
    message["frame"] = frame(game_, opening_);
    if (std::optional<Ending> ending = exchange(message)) return ending;

    const auto is_wish = [](const std::string& line) { return line.rfind(kWishForHints, 0) == 0; };
    for (const Colour seat : {kWhite, kBlack}) {
      const Json& lines = reply_of(seat);
      wants_hints_[seat] = std::any_of(lines.begin(), lines.end(), is_wish);
    }
    return std::nullopt;
  }

  std::optional<Ending> play_turn() {
    const Colour seat = game_.position().mover;
    Json message;
    message["send"][kSeats[seat]] =
        position_command(start_, game_) + (wants_hints_[seat] ? hints(game_) : "") + go_command(limits_);
    Json& question = message["ask"][0];
    question["seat"] = seat;
    question["until"] = "bestmove";
    if (has_person_) question["choices"] = choices();
    message["frame"] = frame(game_, last_move(game_));
    if (std::optional<Ending> ending = exchange(message)) return ending;

    const auto& line = reply_of(seat).back().get_ref<const std::string&>();
    const std::optional<Move> move = read_best_move(line, game_);
    if (!move) {
      foul_[kSeats[seat]] = '"' + line.substr(0, 40) + "\" names no legal move in " + fen(game_.position());
      return forfeit(seat, "illegal_move");
    }
    game_.play(*move);
    return std::nullopt;
  }

  // Returns an ending if an engine has faulted in place of replying.
  std::optional<Ending> exchange(const Json& message) {
    tell_liga(message);
    answer_ = hear_liga();
    const Json& faults = answer_.at("faults");
    if (faults.size() == 2) return draw("abandoned", "as both engines have failed", "po awarii obu silników");
    for (const Colour seat : {kWhite, kBlack}) {
      if (faults.contains(kSeats[seat])) return forfeit(seat, faults.at(kSeats[seat]));
      limits_.time_left_ms[seat] = answer_.at("time_left_ms").at(seat);
    }
    return std::nullopt;
  }

  [[nodiscard]] const Json& reply_of(Colour seat) const { return answer_.at("replies").at(kSeats[seat]); }

  [[nodiscard]] Json choices() const {
    Json buttons;
    for (const Move move : game_.legal()) buttons[san(game_.position(), game_.legal(), move)] = "bestmove " + uci(move);
    return buttons;
  }

  void finish(const Ending& ending) const {
    Json message;
    for (const Colour seat : {kWhite, kBlack}) {
      message["send"][kSeats[seat]] = "quit\n";
      message["scores"].push_back(ending.winner ? Json(ending.winner == seat ? 1 : 0) : Json(0.5));
    }
    if (!foul_.is_null()) message["foul"] = foul_;
    const std::string move = game_.played().empty() ? "" : last_move(game_) + ". ";
    message["frame"] = frame(game_, {{"en", move + ending.english + '.'}, {"pl", move + ending.polish + '.'}});
    message["export"] = pgn(game_, ending, opening_);
    tell_liga(message);
  }

  Json settings_;
  bool has_person_;
  std::size_t most_plies_;
  Game game_;
  SearchLimits limits_;
  std::string start_ = "startpos";  // This is how the command "position" names the first position.
  std::string opening_;
  std::array<bool, 2> wants_hints_{};
  Json answer_;
  Json foul_;
};

}  // namespace
}  // namespace chess

int main() {
  std::ios::sync_with_stdio(false);
  try {
    chess::Judge(chess::hear_liga()).run();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
