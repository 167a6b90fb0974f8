#include "bridge/dealer.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace liga::games::bridge {
namespace {

// The bidders and the leader come from a separate shuffle, whose number is the deal's number plus this offset.
constexpr int kDrawOffset = 1'000'000;

std::vector<Contract> all_contracts() {
  std::vector<Contract> all;
  for (const Suit trump : {Suit::clubs, Suit::diamonds, Suit::hearts, Suit::spades}) {
    for (int tricks = 0; tricks <= int{kHand}; ++tricks) all.push_back({tricks, trump});
  }
  return all;
}

bool beats(Card card, Card best, Suit trump) {
  return suit_of(card) == suit_of(best) ? card > best : suit_of(card) == trump;
}

}  // namespace

std::vector<Setting> Terms::definitions() {
  const Terms usual;
  std::vector<Setting> all = tricks::MatchTerms::definitions(32, std::chrono::milliseconds(10000));
  all.insert(all.begin(), {{"exact", "what a bid that is met exactly gains", usual.exact, 0, 10000},
                           {"over", "what each trick too many costs", usual.over, 0, 10000},
                           {"under", "what each trick too few costs", usual.under, 0, 10000}});
  return all;
}

Terms Terms::from(const Settings& settings) {
  return {settings.number("exact"), settings.number("over"), settings.number("under"),
          tricks::MatchTerms::from(settings)};
}

BridgeDealer::BridgeDealer(const Terms& terms) : TrickDealer(terms.match, kPlayers), terms_(terms) {
  for (std::size_t seat = 0; seat < kPlayers + 2; ++seat)
    greet(seat, fmt::format("{} {} {} {}", seat, terms.exact, terms.over, terms.under));
}

TableShape BridgeDealer::table() const {
  return {.entrants = 2,
          .legs = 2,
          .entrant_at = {0, 1, 0, 1, 0, 1},
          .time_control = {TimeControl::Per::match, match_.time},
          .win_points = match_.win_points,
          .measure = "score",
          .shows_every_card = true};
}

DealtCards BridgeDealer::deal_cards(const Shuffler& shuffler, int number, int leg) const {
  std::array<std::uint8_t, 2 * kPlayers> draw{};
  std::iota(draw.begin(), draw.end(), 0);
  shuffler.shuffle(number + kDrawOffset, draw, 1);
  DealtCards dealt(2 + kPackSize);
  dealt[0] = static_cast<std::uint8_t>((draw[0] + leg - 1) % 2);
  dealt[1] = static_cast<std::uint8_t>((draw[0] / 2 + leg - 1) % kPlayers);
  const std::span pack = std::span(dealt).subspan(2);
  std::iota(pack.begin(), pack.end(), 0);
  shuffler.shuffle(number, pack, kPackSize);
  if (leg == 2) std::ranges::rotate(pack, pack.end() - kHand);
  return dealt;
}

void BridgeDealer::begin(const DealtCards& dealt) {
  if (dealt.size() != 2 + kPackSize || dealt[0] > 1 || dealt[1] >= kPlayers) throw DamagedData();
  const Cards pack = cards_numbered(std::span(dealt).subspan(2));
  for (std::size_t seat = 0; seat < kPlayers; ++seat) {
    const std::span<const Card> hand = std::span(pack).subspan(seat * kHand, kHand);
    hands_[seat].assign(hand.begin(), hand.end());
    std::ranges::sort(hands_[seat]);
  }
  bidders_ = dealt[0];
  leader_ = dealt[1];
  contract_.reset();
  made_ = 0;
  tricks_.clear();
  start_deal(kPlayers + bidders_);
}

Words BridgeDealer::legal_moves() const {
  if (!contract_) {
    Words bids;
    for (const Contract& contract : all_contracts()) bids.push_back(contract.text());
    return bids;
  }
  const Cards& trick = tricks_.back().cards;
  Cards following = hands_[turn_];
  std::erase_if(following, [&](Card card) { return !trick.empty() && suit_of(card) != suit_of(trick.front()); });
  return tricks::words_of(following.empty() ? hands_[turn_] : following);
}

void BridgeDealer::put_situation(std::string& out) const {
  out += fmt::format(" {} {:d} {}", contract_ ? contract_->text() : "-", turn_ % 2 == bidders_, made_);
  const Cards none;
  for (const Cards& cards : {hands_[turn_ % kPlayers], contract_ ? none : hands_[bidders_ + 2],
                             contract_ ? tricks_.back().cards : none, cards_in(tricks_, 1)})
    tricks::put_list(out, tricks::words_of(cards));
  Words leaders;
  for (const tricks::Trick& trick : tricks_) leaders.push_back(std::to_string(trick.leader));
  tricks::put_list(out, leaders);
}

void BridgeDealer::make_move(const std::string& move) {
  if (!contract_) {
    const std::vector<Contract> all = all_contracts();
    contract_ = *std::ranges::find_if(all, [&](const Contract& contract) { return contract.text() == move; });
    turn_ = leader_;
    return tricks_.push_back({turn_, {}, turn_});
  }
  tricks::Trick& trick = tricks_.back();
  const Card card = card_named(move).value_or(Card{});
  if (!trick.cards.empty() &&
      beats(card, trick.cards[(trick.holder + kPlayers - trick.leader) % kPlayers], contract_->trump))
    trick.holder = turn_;
  play(card);
  if (trick.cards.size() < kPlayers) return;
  turn_ = trick.holder;
  made_ += turn_ % 2 == bidders_ ? 1 : 0;
  if (tricks_.size() < kHand) return tricks_.push_back({turn_, {}, turn_});
  total_ += bidders_ == 0 ? gain() : -gain();
  finish_deal();
}

std::string BridgeDealer::summary(const Words& names, Locale locale) const {
  const std::string pair =
      Message{bidders_ == 0 ? "bridge.pair.even" : "bridge.pair.odd", {{"name", names[kPlayers + bidders_]}}}.text(
          locale);
  if (!contract_) return Message{"bridge.bidding", {{"pair", pair}}}.text(locale);
  const char* code = !wants_cards() ? "bridge.standing" : made_ == contract_->tricks ? "bridge.met" : "bridge.missed";
  return Message{code,
                 {{"pair", pair},
                  {"tricks", contract_->tricks},
                  {"trump", std::string(1, letter_of(contract_->trump))},
                  {"made", made_},
                  {"points", std::abs(gain())}}}
      .text(locale);
}

void BridgeDealer::add_to_view(Json& view, std::size_t seat, const Words& /*names*/, Locale locale) const {
  view.update({{"direction", "clockwise"},
               {"note", Message{"bridge.total", {{"points", seat % 2 == 0 ? total_ : -total_}}}.text(locale)},
               {"bidding", nullptr}});
  if (seat < kPlayers || !due()[seat]) return;
  Json& bidding = view["bidding"] = {{"first", scene_of(hands_[bidders_], locale)},
                                     {"second", scene_of(hands_[bidders_ + 2], locale)}};
  for (const Contract& contract : all_contracts()) {
    const Json suit = scene_of(card_of(kAce, contract.trump), locale);
    if (contract.tricks == 0) bidding["suits"].push_back({{"bids", Json::array()}});
    bidding["suits"].back()["bids"].push_back(
        {{"bid", contract.text()}, {"tricks", contract.tricks}, {"pip", suit["pip"]}});
  }
}

}  // namespace liga::games::bridge
