#include "holdem/dealer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "holdem/wire.hpp"

namespace liga::games::holdem {
namespace {

constexpr std::size_t kBoard = 5;

// `place` counts from 0. Those who tie all have the middle of the places that they cover.
Points points_for(double place, const Terms& terms) {
  constexpr Points kFirst = 8;
  constexpr Points kLast = 1;
  if (terms.scoring == Scoring::top) return kFirst - place;
  // Rounding to a half away from the middle keeps the mean of every table the same.
  const auto steps = static_cast<double>(terms.seats - 1);
  const double halves_above_middle = (kFirst - kLast) * (steps - 2 * place) / steps;
  return (kFirst + kLast + std::round(halves_above_middle)) / 2;
}

}  // namespace

// Each leg moves the cards and the button one seat on.
Dealt deal_cards(const Shuffler& shuffler, std::size_t seats, int number, int leg) {
  std::array<std::uint8_t, kPackSize> pack{};
  std::iota(pack.begin(), pack.end(), 0);
  shuffler.shuffle(number, pack, kBoard + 2 * seats);
  Dealt dealt(1 + kBoard + 2 * seats, static_cast<std::uint8_t>(leg - 1));
  std::copy_n(pack.begin(), dealt.size() - 1, dealt.begin() + 1);
  std::rotate(dealt.begin() + 1 + kBoard, dealt.end() - std::ptrdiff_t{2} * (leg - 1), dealt.end());
  return dealt;
}

HoldemDealer::HoldemDealer(const Terms& terms)
    : terms_(terms), accounts_(terms.seats, Account{.money = terms.bankroll}) {}

void HoldemDealer::begin(const Dealt& dealt) {
  if (dealt.size() != 1 + kBoard + 2 * terms_.seats || dealt[0] >= terms_.seats) throw Damaged();
  cards_ = cards_numbered(std::span(dealt).subspan(1));
  is_dealt_ = true;
  if (deal_) return start_deal();
  for (std::size_t place = 0; place < terms_.seats; ++place)
    due_.set(order_.emplace_back((dealt[0] + place) % terms_.seats));
}

void HoldemDealer::ask(Seat /*seat*/, std::chrono::milliseconds /*time_left*/, std::string& out) const {
  if (deal_) put_snapshot(out, "inquire", *deal_, deal_->to_act());
}

std::optional<RuleViolation> HoldemDealer::answer(Seat seat, std::string& line) {
  const std::size_t own = index_of(seat);
  if (deal_) {
    const auto wish = read_reply(line);
    wish_ = wish.value_or(Wish{.lapse = Lapse::no_move});
    line = !wish                           ? std::string(kNoMove)
           : wish_.action == Action::raise ? fmt::format("raise {}", wish_.amount)
                                           : std::string(name_of(wish_.action));
  } else {
    Registration registration = read_registration(line, own, terms_.variant);
    if (registration.violation) return std::move(registration.violation);
    accounts_[own].is_online = true;
    accounts_[own].wants_notifies = registration.wants_notifies;
    line = fmt::format("reg: {} bot{}", id_of(own), registration.wants_notifies ? " need_notify" : "");
  }
  due_.reset(own);
  return std::nullopt;
}

bool HoldemDealer::excuse(Seat seat) {
  Account& account = accounts_[index_of(seat)];
  if (!deal_ || account.strikes + 1 >= terms_.strikes) return false;
  ++account.strikes;
  wish_ = {.lapse = Lapse::no_reply};
  due_.reset();
  return true;
}

void HoldemDealer::forfeit(Seat seat) {
  Account& account = accounts_[index_of(seat)];
  account.strikes += deal_ ? 1 : 0;
  account.is_online = false;
  if (!deal_ && terms_.variant == Variant::contest) account.money = 0;
  wish_ = {.lapse = Lapse::no_reply};
  due_.reset(index_of(seat));
}

void HoldemDealer::advance() {
  if (deal_) {
    Deal& deal = *deal_;
    deal.act(wish_, [&](Deal::Event event, std::size_t place) { hear(deal, event, place); });
    return follow(deal);
  }
  std::erase_if(order_, [&](std::size_t seat) { return !accounts_[seat].is_online; });
  order_.size() < 2 ? end() : start_deal();
}

void HoldemDealer::start_deal() {
  std::vector<Player> players;
  for (const std::size_t seat : order_) {
    Account& account = accounts_[seat];
    account.bought = account.jetton < terms_.big_blind() ? std::min(terms_.buy_in - account.jetton, account.money) : 0;
    players.push_back({seat,
                       account.jetton + account.bought,
                       account.money - account.bought,
                       {cards_[kBoard + 2 * seat], cards_[kBoard + 2 * seat + 1]}});
  }
  Deal& deal = deal_.emplace(terms_.variant, terms_.small_blind, terms_.big_blind(), std::move(players),
                             std::array{cards_[0], cards_[1], cards_[2], cards_[3], cards_[4]});
  deal.start([&](Deal::Event event, std::size_t place) { hear(deal, event, place); });
  follow(deal);
}

void HoldemDealer::follow(Deal& deal) {
  if (deal.over()) return settle(deal);
  due_.set(deal.players()[deal.to_act()].seat);
}

void HoldemDealer::settle(const Deal& deal) {
  for (const Player& player : deal.players()) {
    Account& account = accounts_[player.seat];
    const bool is_wiped = !account.is_online && terms_.variant == Variant::contest;
    account.jetton = is_wiped ? 0 : player.jetton + player.won;
    account.money = is_wiped ? 0 : player.money;
    ++account.hands;
  }
  std::erase_if(order_,
                [&](std::size_t seat) { return !accounts_[seat].is_online || wealth(seat) < terms_.big_blind(); });
  is_dealt_ = false;
  if (++deals_ == terms_.deals || order_.size() < 2) return end();
  std::ranges::rotate(order_, order_.begin() + 1);
}

void HoldemDealer::end() {
  over_ = true;
  is_dealt_ = false;
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) send(seat, kGameOver);
}

void HoldemDealer::send(std::size_t seat, std::string_view block) {
  if (accounts_[seat].is_online && !is_silent) news[seat] += block;
}

void HoldemDealer::hear(const Deal& deal, Deal::Event event, std::size_t place) {
  using enum Deal::Event;
  if (is_silent) return;
  if (event == passed_over) {
    const std::size_t seat = deal.players()[place].seat;
    if (accounts_[seat].is_online && accounts_[seat].wants_notifies) put_snapshot(news[seat], "notify", deal, place);
    return;
  }
  const std::string block = event == seated     ? seat_block(deal, terms_.variant)
                            : event == blinds   ? blind_block(deal)
                            : event == board    ? board_block(deal)
                            : event == showdown ? showdown_block(deal)
                                                : pot_win_block(deal);
  for (const Player& player : deal.players()) {
    send(player.seat, block);
    if (event == blinds) send(player.seat, hold_block(player));
  }
}

MatchOutcome HoldemDealer::outcome() const {
  const auto merit = [&](std::size_t seat) {
    return std::tuple(accounts_[seat].hands, deals_ == 0 && accounts_[seat].is_online, wealth(seat));
  };
  MatchOutcome outcome{deals_};
  for (std::size_t seat = 0; seat < terms_.seats; ++seat) {
    int above = 0;
    int level = 0;
    for (std::size_t other = 0; other < terms_.seats; ++other) {
      above += merit(other) > merit(seat) ? 1 : 0;
      level += other != seat && merit(other) == merit(seat) ? 1 : 0;
    }
    const Finish finish = above > 0 ? Finish::loss : level > 0 ? Finish::draw : Finish::win;
    outcome.placings.push_back({wealth(seat), points_for(above + level / 2.0, terms_), finish, accounts_[seat].hands,
                                accounts_[seat].strikes});
  }
  return outcome;
}

}  // namespace liga::games::holdem
