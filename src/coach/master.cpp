#include "liga/coach/master.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>

#include "liga/coach/solver.hpp"
#include "liga/core/assert.hpp"
#include "liga/core/resources.hpp"

// bots/blef/master.cpp explains the tables' format.

namespace liga::coach {
namespace {

constexpr std::string_view kOpening = "R\"tables(\n";
constexpr std::string_view kClosing = ")tables\"";
constexpr int kTickets = 64;
constexpr int kAmounts = 28;
constexpr int kIterations = 3000;
constexpr std::size_t kLineLength = 120;

// The caps that get a table. A stake of 1 cannot be split, so it has its own. A stake of 2 serves every larger stake.
constexpr std::array kCapsAtStakeOne = {2, 4, 10, 30, 75, 200, 800, 4000};
constexpr std::array kCapsAtStakeTwo = {4, 6, 10, 18, 36, 100, 200, 400, 4000};

struct Table {
  std::vector<int> grid;
  Strategy strategy;
};

std::string_view source() { return resource("bots/blef/master.cpp"); }
std::size_t start_of_tables() { return source().find(kOpening) + kOpening.size(); }

bool read(std::istream& in, Table& table) {
  std::size_t size = 0;
  if (!(in >> size)) return false;
  table = {std::vector<int>(size)};
  for (int& amount : table.grid) in >> amount;
  for (auto& choices : table.strategy) {
    char bid = 0;
    char limit = 0;
    char weight = 0;
    for (int left = kTickets; left > 0 && in >> bid >> limit >> weight; left -= weight - '0')
      choices.push_back({table.grid.at(bid - '0'), table.grid.at(limit - '0'), 1.0 * (weight - '0') / kTickets});
  }
  return true;
}

// Rounds each hand's chances to whole tickets, of which it has kTickets. Each hand rounds from a different offset, so
// that the errors of neighbouring hands cancel.
std::string text_of(const Table& table, double start) {
  const auto letter = [&](int amount) {
    return static_cast<char>('0' + (std::ranges::find(table.grid, amount) - table.grid.begin()));
  };
  std::array<std::string, Hand::kCount> hands;
  for (const Hand& hand : hands_by_strength()) {
    start = std::fmod(start + 0.618034, 1);
    const std::vector<WeightedReply>& choices = table.strategy[hand.number()];
    double so_far = 0;
    int given = 0;
    for (const WeightedReply& choice : choices) {
      so_far += choice.chance;
      const int due =
          &choice == &choices.back() ? kTickets : std::min(static_cast<int>(so_far * kTickets + start), kTickets);
      if (due > given)
        hands[hand.number()] += {letter(choice.bid), letter(choice.limit), static_cast<char>('0' + due - given)};
      given = due;
    }
  }
  const std::string letters = fmt::format("{}", fmt::join(hands, ""));
  std::string text = fmt::format("{} {}\n", table.grid.size(), fmt::join(table.grid, " "));
  for (std::size_t first = 0; first < letters.size(); first += kLineLength)
    text += letters.substr(first, kLineLength) + '\n';
  return text;
}

// One ticket too many for a huge bluff costs more than all the solver's error, so several roundings are tried.
std::string best_text_of(const Table& table) {
  constexpr int kTries = 200;
  std::pair<double, std::string> best{std::numeric_limits<double>::max(), ""};
  for (int i = 0; i < kTries; ++i) {
    const std::string text = text_of(table, 1.0 * i / kTries);
    std::istringstream in(text);
    Table rounded;
    read(in, rounded);
    best = std::min(best, {best_reply_among(rounded.strategy, table.grid).winnings, text});
  }
  return best.second;
}

// Gives the shallowest table that is deep enough, or else the deepest.
Table table_for(StackDepth depth) {
  std::istringstream in(std::string(source().substr(start_of_tables())));
  Table chosen;
  for (Table table; read(in, table);) {
    if ((table.grid.front() == 1) != (depth.stake == 1)) continue;
    chosen = std::move(table);
    if (chosen.grid.back() * depth.stake >= depth.cap * chosen.grid.front()) break;
  }
  LIGA_ASSERT(!chosen.grid.empty());
  return chosen;
}

}  // namespace

Strategy master_at(StackDepth depth) {
  Table table = table_for(depth);
  const auto in_chips = [unit = table.grid.front(), top = table.grid.back(), depth](int amount) {
    return amount == top ? depth.cap : std::min(amount * depth.stake / unit, depth.cap);
  };
  for (auto& choices : table.strategy) {
    for (WeightedReply& choice : choices) choice = {in_chips(choice.bid), in_chips(choice.limit), choice.chance};
    merge(choices);
  }
  std::ranges::transform(table.grid, table.grid.begin(), in_chips);
  return with_limits_spread(table.strategy, table.grid);
}

std::string write_master(std::size_t threads, const std::function<void(int done, int total)>& progress) {
  std::string text(source().substr(0, start_of_tables()));
  std::vector<StackDepth> depths;
  for (const int cap : kCapsAtStakeOne) depths.push_back({1, cap});
  for (const int cap : kCapsAtStakeTwo) depths.push_back({2, cap});
  for (int done = 0; const StackDepth depth : depths) {
    progress(done++, static_cast<int>(depths.size()));
    const std::vector<int> grid = grid_for(depth, kAmounts);
    Solver solver(grid, threads);
    solver.iterate(kIterations);
    text += best_text_of({grid, solver.strategy()});
  }
  return text.append(source().substr(source().rfind(kClosing)));
}

}  // namespace liga::coach
