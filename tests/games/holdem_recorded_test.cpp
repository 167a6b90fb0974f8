#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "holdem/dealer.hpp"
#include "holdem/protocol.hpp"
#include "support/recorded.hpp"

namespace liga::games::holdem {
namespace {

class HoldemRecords : public test::Recorded {};

// "HEARTS 10"
std::uint8_t number_of(const std::string& words) {
  return static_cast<std::uint8_t>(card_named(words.substr(words.find(' ') + 1) + words[0]).value());
}

// The recorded matches seat the ids in any order, and Liga in a ring. This turns one into the other.
class Renaming {
 public:
  explicit Renaming(const Json& order) : order_(order.get<std::vector<int>>()) {}

  [[nodiscard]] std::size_t seat_of(int id) const { return std::ranges::find(order_, id) - order_.begin(); }
  [[nodiscard]] std::string id_at(std::size_t seat) const { return std::to_string(order_[seat]); }

  // An id is the first word of a line, or follows the only colon of a seat's or a showdown's line.
  [[nodiscard]] std::string as_recorded(std::string_view sent) const {
    std::string text;
    for (const std::string_view whole : split(sent, '\n')) {
      std::string line(whole);
      const std::size_t at =
          line.size() > 4 && std::isdigit(line[0]) != 0 && std::isdigit(line[1]) != 0 ? 0 : line.find(": ") + 2;
      if (at != 1 && !line.starts_with("total")) line.replace(at, 4, id_at(line[at] - '1'));
      text += line + '\n';
    }
    return text;
  }

 private:
  std::vector<int> order_;
};

DealtCards dealt_in(const Json& hand, const Renaming& ids, std::size_t seats) {
  constexpr std::uint8_t kUnseen = 255;
  DealtCards cards(5 + 2 * seats, kUnseen);
  for (std::size_t i = 0; i < hand["board"].size(); ++i) cards[i] = number_of(hand["board"][i]);
  for (const auto& hole : hand["hole"].items()) {
    for (const std::size_t i : {0, 1})
      cards[5 + 2 * ids.seat_of(std::stoi(hole.key())) + i] = number_of(hole.value()[i]);
  }
  for (std::uint8_t& card : cards) {
    for (std::uint8_t spare = 0; card == kUnseen; ++spare)
      card = std::ranges::count(cards, spare) == 0 ? spare : kUnseen;
  }
  cards.insert(cards.begin(), 0);
  return cards;
}

// Gives the hands, from 1, in which some player's bytes differ.
std::vector<int> differing_hands(const std::vector<Json>& lines) {
  const Json& head = lines.front();
  const Renaming ids(head["table_order"]);
  const Terms terms{.variant = Variant::contest,
                    .seats = head["table_order"].size(),
                    .deals = head["deals"],
                    .small_blind = head["small_blind"],
                    .bankroll = head["bankroll"],
                    .buy_in = head["buy_in"]};
  HoldemDealer dealer(terms);
  std::vector<int> differing;
  for (int number = 1; number < std::ssize(lines); ++number) {
    const Json& hand = lines[number];
    dealer.begin(dealt_in(hand, ids, terms.seats));
    for (std::size_t seat = 0; number == 1 && seat < terms.seats; ++seat) {
      std::string line = "reg: " + std::to_string(id_of(seat)) + " bot need_notify";
      dealer.answer(seat_at(seat), line);
    }
    if (number == 1) dealer.advance();
    for (const Json& reply : hand["replies"]) {
      const std::size_t seat = ids.seat_of(reply[0]);
      if (!dealer.due()[seat]) throw std::runtime_error("another player is due in hand " + std::to_string(number));
      dealer.ask(seat_at(seat), {}, dealer.unsent[seat]);
      std::string line = reply[1];
      dealer.answer(seat_at(seat), line);
      dealer.advance();
    }
    bool differs = false;
    for (std::size_t seat = 0; seat < terms.seats; ++seat) {
      const std::string recorded =
          hand["sent"].value(ids.id_at(seat), "") + std::string(number + 1 == std::ssize(lines) ? kGameOver : "");
      const std::string sent = ids.as_recorded(std::exchange(dealer.unsent[seat], {}));
      differs = differs || sent != recorded;
      // The dealer's bug: it missed a straight flush beneath a higher card of the suit.
      EXPECT_EQ(replace_all(sent, " STRAIGHT_FLUSH", " FLUSH"), replace_all(recorded, " STRAIGHT_FLUSH", " FLUSH"))
          << "hand " << number;
    }
    if (differs) differing.push_back(number);
    if (testing::Test::HasFailure()) break;
  }
  return differing;
}

TEST_F(HoldemRecords, TheDealersMatchesReplayByteForByte) {
  std::size_t hands = 0;
  for (const auto& [name, with_its_bug] : std::map<std::string, std::vector<int>>{
           {"defaults", {}}, {"rebuys", {}}, {"short-stacks", {}}, {"side-pots", {}}}) {
    const std::vector<Json> lines = lines_of("dealer-2015/" + name + ".jsonl.gz");
    EXPECT_EQ(differing_hands(lines), with_its_bug) << name;
    hands += lines.size() - 1;
  }
  EXPECT_EQ(hands, 1594);
}

std::vector<Chips> stacks_after(const Json& hand) {
  const auto card_at = [](const std::string& text, std::size_t i) {
    return card_named(text.substr(2 * i, 2)).value_or(Card{});
  };
  std::vector<Player> players;
  for (const Json& hole : hand["hole"]) {
    const std::string own = hole.is_null() ? "2c2d" : hole.get<std::string>();
    players.push_back({players.size(), hand["stacks"][players.size()], 0, {card_at(own, 0), card_at(own, 1)}});
  }
  std::array<Card, 5> board{};
  for (std::size_t i = 0; 2 * i < hand["board"].get<std::string>().size(); ++i) board[i] = card_at(hand["board"], i);

  Deal deal(Variant::standard, hand["blinds"][0], hand["blinds"][1], players, board);
  const Deal::Listener deaf = [](Deal::Event, std::size_t) {};
  deal.start(deaf);
  Chips before_street = 0;
  for (const Json& street : hand["actions"]) {
    for (const std::string action : street) {  // NOLINT(performance-for-range-copy): it converts
      const std::vector<std::string_view> words = split(action, ' ');
      if (deal.over() || std::to_string(deal.to_act()) != words[0]) return {};
      const Chips top = deal.players()[deal.to_act()].bet + deal.owed();
      deal.act(words[1] == "r" ? Decision{Action::raise, before_street + parse_integer(words[2]).value_or(0) - top}
                               : Decision{words[1] == "c" ? Action::call : Action::fold},
               deaf);
    }
    before_street = std::ranges::max(deal.players(), {}, &Player::bet).bet;
  }
  std::vector<Chips> stacks;
  for (const Player& player : deal.players()) stacks.push_back(player.stack + player.won);
  return stacks;
}

TEST_F(HoldemRecords, RealHandsEndWithTheRecordedStacks) {
  const std::vector<Json> hands = lines_of("holdem-hands.jsonl");
  ASSERT_EQ(hands.size(), 600);
  for (const Json& hand : hands) EXPECT_EQ(stacks_after(hand), hand["finish"].get<std::vector<Chips>>()) << hand;
}

}  // namespace
}  // namespace liga::games::holdem
