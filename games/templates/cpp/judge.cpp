// The judge of {{name}}. Two players take turns to take a card from either end of a row, and the higher sum wins.
//
// To make it your own game, change the struct Game. main() suits any game in which two players take turns.
// Standard output is for Liga alone, so print anything else to std::cerr.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using Json = nlohmann::json;
using Cards = std::vector<int>;

int sum(const Cards& cards) { return std::accumulate(cards.begin(), cards.end(), 0); }

Json drawn(const Cards& cards) {
  Json faces = Json::array();
  for (const int card : cards) faces.push_back(std::to_string(card));
  return faces;
}

struct Game {
  Cards row;
  std::array<Cards, 2> taken;
  int seat = 0;  // This is whose turn it is.

  // Sets the game up. Use no other chance, and no clock, so that the same seed gives the same game.
  Game(const Json& settings, std::mt19937& chance) {
    const int cards = settings.at("cards");
    for (int i = 0; i < cards; ++i) row.push_back(static_cast<int>(1 + chance() % 9));
    seat = static_cast<int>(chance() % 2);
  }

  // Returns the text that the bot whose turn it is will read.
  [[nodiscard]] std::string question() const {
    std::string text;
    for (const int card : row) text += (text.empty() ? "" : " ") + std::to_string(card);
    return text + "\n";
  }

  // Returns the replies that the bot may give, or none when the game is over.
  [[nodiscard]] std::vector<std::string> legal_moves() const {
    if (row.empty()) return {};
    return {"left", "right"};
  }

  // Plays one of the legal moves.
  void play(const std::string& move) {
    const auto card = move == "left" ? row.begin() : row.end() - 1;
    taken[seat].push_back(*card);
    row.erase(card);
    seat = 1 - seat;
  }

  // Returns a score for each seat. The higher wins.
  [[nodiscard]] std::vector<int> scores() const { return {sum(taken[0]), sum(taken[1])}; }

  // Returns the picture for the replay. Plain text will do, and so will {{"board", {"x.o", ".x.", "o.."}}}.
  [[nodiscard]] Json frame() const {
    Json hands = Json::array();
    hands.push_back({{"label", {{"en", "The row"}, {"pl", "Rząd"}}}, {"cards", drawn(row)}});
    for (const int owner : {0, 1}) {
      hands.push_back({{"seat", owner}, {"cards", drawn(taken[owner])}, {"note", std::to_string(sum(taken[owner]))}});
    }
    return {{"hands", hands}};
  }
};

Json hear_liga() {
  std::string line;
  if (!std::getline(std::cin, line)) std::exit(0);  // Liga has ended the match.
  return Json::parse(line);
}

void tell_liga(const Json& message) { std::cout << message << std::endl; }

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t\r") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r"));
}

int main() {
  const Json start = hear_liga();
  const std::string seed = start.at("seed");
  std::seed_seq digits(seed.begin(), seed.end());
  std::mt19937 chance(digits);
  Game game(start.at("settings"), chance);

  for (auto moves = game.legal_moves(); !moves.empty(); moves = game.legal_moves()) {
    const std::string seat = std::to_string(game.seat);
    // The choices become buttons for a person who plays on the site.
    const Json ask = {{"seat", game.seat}, {"choices", moves}};
    tell_liga({{"send", {{seat, game.question()}}}, {"ask", Json::array({ask})}, {"frame", game.frame()}});
    // If the bot crashes or is late, Liga ends the match itself, so there is always a reply here.
    const std::string move = trimmed(hear_liga().at("replies").at(seat).at(0));
    // A reply may be any text at all, so check it before you use it. A foul loses, whatever the scores are.
    if (std::find(moves.begin(), moves.end(), move) == moves.end()) {
      tell_liga({{"foul", {{seat, "expected one of " + Json(moves).dump()}}}, {"scores", game.scores()}});
      return 0;
    }
    game.play(move);
  }
  tell_liga({{"scores", game.scores()}, {"frame", game.frame()}});
}
