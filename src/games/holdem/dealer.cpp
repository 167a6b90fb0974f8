#include "holdem/dealer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "holdem/protocol.hpp"
#include "liga/core/text.hpp"

namespace liga::games::holdem {

HoldemDealer::HoldemDealer(const Terms& terms)
    : terms_(terms), participants_(terms.seats, Participant{.reserve = terms.bankroll}) {}

TableShape HoldemDealer::table() const {
  TableShape table{.entrants = terms_.seats,
                   .legs = static_cast<int>(terms_.seats),
                   .entrant_at = std::vector<std::size_t>(terms_.seats),
                   .time_control = {.per = TimeControl::Per::move,
                                    .time = terms_.move,
                                    .first = terms_.registration,
                                    .ponder = terms_.ponder},
                   .win_points = 8,
                   .measure = "chips"};
  std::iota(table.entrant_at.begin(), table.entrant_at.end(), 0);
  return table;
}

DealtCards HoldemDealer::deal_cards(const Shuffler& shuffler, int number, int leg) const {
  const std::size_t seats = terms_.seats;
  std::array<std::uint8_t, kPackSize> pack{};
  std::iota(pack.begin(), pack.end(), 0);
  shuffler.shuffle(number, pack, kBoard + 2 * seats);
  DealtCards dealt(1 + kBoard + 2 * seats, static_cast<std::uint8_t>(leg - 1));
  std::copy_n(pack.begin(), dealt.size() - 1, dealt.begin() + 1);
  std::rotate(dealt.begin() + 1 + kBoard, dealt.end() - std::ptrdiff_t{2} * (leg - 1), dealt.end());
  return dealt;
}

void HoldemDealer::begin(const DealtCards& dealt) {
  if (dealt.size() != 1 + kBoard + 2 * terms_.seats || dealt[0] >= terms_.seats) throw DamagedData();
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
    const auto decision = read_reply(line);
    decision_ = decision.value_or(Decision{.forced_fold = ForcedFold::no_move});
    line = !decision                           ? std::string(kNoMove)
           : decision_.action == Action::raise ? fmt::format("raise {}", decision_.amount)
                                               : std::string(name_of(decision_.action));
  } else {
    Registration registration = read_registration(line, own, terms_.variant);
    if (registration.violation) return std::move(registration.violation);
    participants_[own].is_online = true;
    participants_[own].wants_notifies = registration.wants_notifies;
    line = fmt::format("reg: {} bot{}", id_of(own), registration.wants_notifies ? " need_notify" : "");
  }
  due_.reset(own);
  return std::nullopt;
}

bool HoldemDealer::excuse(Seat seat) {
  Participant& participant = participants_[index_of(seat)];
  if (!deal_ || participant.strikes + 1 >= terms_.strikes) return false;
  ++participant.strikes;
  decision_ = {.forced_fold = ForcedFold::no_reply};
  due_.reset();
  return true;
}

void HoldemDealer::forfeit(Seat seat) {
  Participant& participant = participants_[index_of(seat)];
  participant.strikes += deal_ ? 1 : 0;
  participant.is_online = false;
  if (!deal_ && terms_.variant == Variant::contest) participant.reserve = 0;
  decision_ = {.forced_fold = ForcedFold::no_reply};
  due_.reset(index_of(seat));
}

void HoldemDealer::advance() {
  if (deal_) {
    Deal& deal = *deal_;
    deal.act(decision_, [&](Deal::Event event, std::size_t place) { announce(deal, event, place); });
    return ask_or_settle(deal);
  }
  std::erase_if(order_, [&](std::size_t seat) { return !participants_[seat].is_online; });
  order_.size() < 2 ? end() : start_deal();
}

void HoldemDealer::start_deal() {
  std::vector<Player> players;
  for (const std::size_t seat : order_) {
    Participant& participant = participants_[seat];
    participant.bought =
        participant.stack < terms_.big_blind() ? std::min(terms_.buy_in - participant.stack, participant.reserve) : 0;
    players.push_back({seat,
                       participant.stack + participant.bought,
                       participant.reserve - participant.bought,
                       {cards_[kBoard + 2 * seat], cards_[kBoard + 2 * seat + 1]}});
  }
  Deal& deal = deal_.emplace(terms_.variant, terms_.small_blind, terms_.big_blind(), std::move(players),
                             std::array{cards_[0], cards_[1], cards_[2], cards_[3], cards_[4]});
  deal.start([&](Deal::Event event, std::size_t place) { announce(deal, event, place); });
  ask_or_settle(deal);
}

void HoldemDealer::ask_or_settle(const Deal& deal) {
  if (deal.over()) return settle(deal);
  due_.set(deal.players()[deal.to_act()].seat);
}

void HoldemDealer::settle(const Deal& deal) {
  for (const Player& player : deal.players()) {
    Participant& participant = participants_[player.seat];
    const bool is_wiped = !participant.is_online && terms_.variant == Variant::contest;
    participant.stack = is_wiped ? 0 : player.stack + player.won;
    participant.reserve = is_wiped ? 0 : player.reserve;
    ++participant.hands;
  }
  std::erase_if(order_,
                [&](std::size_t seat) { return !participants_[seat].is_online || wealth(seat) < terms_.big_blind(); });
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
  if (participants_[seat].is_online && !skips_messages) unsent[seat] += block;
}

void HoldemDealer::announce(const Deal& deal, Deal::Event event, std::size_t place) {
  using enum Deal::Event;
  if (skips_messages) return;
  if (event == passed_over) {
    const std::size_t seat = deal.players()[place].seat;
    if (participants_[seat].is_online && participants_[seat].wants_notifies)
      put_snapshot(unsent[seat], "notify", deal, place);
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

bool HoldemDealer::is_proper(std::string_view line) const {
  if (!deal_ || line == "fold") return true;
  if (line == "check" || line == "call") return (line == "check") == (deal_->owed() == 0);
  const Chips spare = deal_->players()[deal_->to_act()].stack - deal_->owed();
  if (spare <= 0 || !deal_->may_raise()) return false;
  const auto amount = line.starts_with("raise ") ? parse_integer(line.substr(6)) : std::nullopt;
  return line == "all_in" || (amount && *amount >= deal_->least_raise() && *amount <= spare);
}

}  // namespace liga::games::holdem
