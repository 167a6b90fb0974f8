// What the players won in each hand, as played and with all-ins paid by their equity.
#include <bit>
#include <random>
#include <utility>

#include "holdem/log_format.hpp"

namespace liga::games::holdem {
namespace {

// An average over random boards is unbiased however few they are. This many leave a hundredth of the luck.
constexpr int kBoardsSampled = 100;

// Returns what each player would win on average from the cards that were still to come after the last decision.
std::vector<double> expected_wins(Variant variant, const Deal& deal, std::minstd_rand& random) {
  std::vector<Player> players = deal.players();
  std::vector<double> wins(players.size());
  const int street = deal.moves().back().street;
  const std::size_t known = street == 0 ? 0 : street + 2;
  if (known == deal.board().size()) {
    std::ranges::transform(players, wins.begin(), [](const Player& player) { return static_cast<double>(player.won); });
    return wins;
  }
  const CardSet shown = set_of(deal.board().first(known));
  CardSet taken = shown;
  for (const Player& player : players) taken |= set_of(player.hole);
  std::uniform_int_distribution<int> any_card(0, 51);
  for (int sample = 0; sample < kBoardsSampled; ++sample) {
    CardSet board = shown;
    while (std::cmp_less(std::popcount(board), kBoard)) board |= set_of(static_cast<Card>(any_card(random))) & ~taken;
    for (Player& player : players) {
      player.rank = -static_cast<int>(value_of(board | set_of(player.hole)));
      player.won = 0;
    }
    pay_out(variant, players);
    for (std::size_t place = 0; place < players.size(); ++place)
      wins[place] += static_cast<double>(players[place].won) / kBoardsSampled;
  }
  return wins;
}

}  // namespace

std::vector<std::vector<std::optional<Winnings>>> HoldemLogFormat::winnings(std::string_view deals) const {
  std::vector<std::vector<std::optional<Winnings>>> all;
  std::minstd_rand random(std::hash<std::string_view>()(deals));
  HoldemDealer dealer(terms_);
  for_each_deal(deals, dealer, DealRange().last, [&](int /*number*/, const JournalDeal&, bool is_finished) {
    if (!is_finished) return;
    const std::vector<Player>& players = dealer.current_hand().players();
    const std::vector<double> expected = expected_wins(terms_.variant, dealer.current_hand(), random);
    const auto big_blind = static_cast<double>(terms_.big_blind());
    auto& hand = all.emplace_back(terms_.seats);
    for (std::size_t place = 0; place < players.size(); ++place) {
      const auto bet = static_cast<double>(players[place].bet);
      hand[players[place].seat] = {(static_cast<double>(players[place].won) - bet) / big_blind,
                                   (expected[place] - bet) / big_blind};
    }
  });
  return all;
}

}  // namespace liga::games::holdem
