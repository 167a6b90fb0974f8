#include "septica/dealer.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "liga/core/text.hpp"

namespace liga::games::septica {
namespace {

constexpr std::size_t kHand = 4;
constexpr int kSeven = 7;

void put_in_order(Cards& cards) {
  std::ranges::sort(cards, {}, [](Card card) { return std::pair(rank_of(card), suit_of(card)); });
}

}  // namespace

std::vector<Setting> Terms::definitions() {
  std::vector<Setting> all = tricks::MatchTerms::definitions(100, std::chrono::milliseconds(5000));
  all.insert(all.begin(), {{.name = "mode",
                            .meaning = "two teams of two, four alone, or two",
                            .initial = "teams",
                            .words = {"teams", "solo", "duel"}},
                           {.name = "laps",
                            .meaning = "when the leader may start another lap",
                            .initial = "always",
                            .words = {"always", "when_cut"}}});
  return all;
}

Terms Terms::from(const Settings& settings) {
  const std::string& mode = settings.word("mode");
  return {mode == "teams"  ? Mode::teams
          : mode == "solo" ? Mode::solo
                           : Mode::duel,
          settings.word("laps") == "always" ? Laps::always : Laps::when_cut, tricks::MatchTerms::from(settings)};
}

SepticaDealer::SepticaDealer(const Terms& terms)
    : TrickDealer(terms.match, terms.seats()),
      terms_(terms),
      points_(terms.entrants()),
      deals_won_(points_),
      all_points_(points_) {
  for (std::size_t seat = 0; seat < terms.seats(); ++seat)
    greet(seat, fmt::format("{} {} {} {:d}", seat, terms.seats(), terms.entrants(), terms.laps == Terms::Laps::always));
}

TableShape SepticaDealer::table() const {
  TableShape table{.entrants = terms_.entrants(),
                   .legs = static_cast<int>(terms_.entrants()),
                   .time_control = {TimeControl::Per::match, match_.time},
                   .win_points = terms_.entrants() == 2 ? match_.win_points : 6,
                   .measure = "deals",
                   .shows_every_card = true};
  for (std::size_t seat = 0; seat < terms_.seats(); ++seat) table.entrant_at.push_back(seat % table.entrants);
  return table;
}

DealtCards SepticaDealer::deal_cards(const Shuffler& shuffler, int number, int leg) const {
  DealtCards dealt(1 + kCards, static_cast<std::uint8_t>((number + leg - 2) % terms_.seats()));
  for (int place = 0; place < int{kCards}; ++place)
    dealt[1 + place] = static_cast<std::uint8_t>(card_of(kSeven + place % 8, static_cast<Suit>(place / 8)));
  shuffler.shuffle(number, std::span(dealt).subspan(1), kCards);
  return dealt;
}

void SepticaDealer::begin(const DealtCards& dealt) {
  if (dealt.size() != 1 + kCards || dealt[0] >= hands_.size()) throw DamagedData();
  stock_ = cards_numbered(std::span(dealt).subspan(1));
  std::ranges::reverse(stock_);
  const std::size_t leader = dealt[0];
  for (std::size_t step = 0; step < hands_.size(); ++step) {
    Cards& hand = hands_[(leader + step) % hands_.size()];
    hand.assign(stock_.end() - kHand, stock_.end());
    stock_.resize(stock_.size() - kHand);
    put_in_order(hand);
  }
  std::ranges::fill(points_, 0);
  tricks_ = {{leader, {}, leader}};
  start_deal(leader);
}

bool SepticaDealer::cuts(Card card) const {
  return rank_of(card) == kSeven || rank_of(card) == rank_of(tricks_.back().cards.front());
}

bool SepticaDealer::is_between_laps() const {
  return !tricks_.back().cards.empty() && tricks_.back().cards.size() % hands_.size() == 0;
}

Words SepticaDealer::legal_moves() const {
  if (!is_between_laps()) return tricks::words_of(hands_[turn_]);
  Words moves = {"stop"};
  if (terms_.laps == Terms::Laps::when_cut && tricks_.back().holder == turn_) return moves;
  for (const Card card : hands_[turn_]) {
    if (cuts(card)) moves.push_back(text_of(card));
  }
  return moves;
}

void SepticaDealer::put_situation(std::string& out) const {
  out += ' ' + std::to_string(tricks_.back().holder);
  for (const Cards& cards : {hands_[turn_], tricks_.back().cards, cards_in(tricks_, 1)})
    tricks::put_list(out, tricks::words_of(cards));
  Words points;
  for (const std::int64_t each : points_) points.push_back(std::to_string(each));
  tricks::put_list(out, points);
}

void SepticaDealer::make_move(const std::string& move) {
  const auto card = card_named(move);
  if (!card) return take_trick();
  if (tricks_.back().cards.empty() || cuts(*card)) tricks_.back().holder = turn_;
  play(*card);
  // A leader who can only stop is not asked.
  if (is_between_laps() && legal_moves().size() == 1) take_trick();
}

void SepticaDealer::draw_from(std::size_t seat) {
  for (; !stock_.empty() && hands_[seat].size() < kHand; seat = (seat + 1) % hands_.size()) {
    hands_[seat].push_back(stock_.back());
    stock_.pop_back();
    put_in_order(hands_[seat]);
  }
}

void SepticaDealer::take_trick() {
  turn_ = tricks_.back().holder;
  points_[turn_ % points_.size()] += points_in(tricks_.back().cards);
  draw_from(turn_);
  if (!hands_[turn_].empty()) return tricks_.push_back({turn_, {}, turn_});
  for (std::size_t entrant = 0; entrant < points_.size(); ++entrant) {
    deals_won_[entrant] += points_[entrant] == std::ranges::max(points_) ? 1 : 0;
    all_points_[entrant] += points_[entrant];
  }
  finish_deal();
}

std::string SepticaDealer::summary(const Words& names, Locale locale) const {
  Words sides;
  Words winners;
  for (std::size_t entrant = 0; entrant < points_.size(); ++entrant) {
    const bool has_partner = points_.size() < hands_.size() && names[entrant] != names[entrant + 2];
    const std::string side = has_partner ? names[entrant] + " + " + names[entrant + 2] : names[entrant];
    sides.push_back(fmt::format("{}: {}", side, points_[entrant]));
    if (points_[entrant] == std::ranges::max(points_)) winners.push_back(side);
  }
  const char* code = !wants_cards() ? "septica.standing" : winners.size() == 1 ? "septica.won" : "septica.shared";
  return Message{code, {{"points", join(sides, ", ")}, {"names", join(winners, ", ")}}}.text(locale);
}

void SepticaDealer::add_to_view(Json& view, std::size_t /*seat*/, const Words& names, Locale locale) const {
  std::string note = Message{"septica.stock", {{"count", std::ssize(stock_)}}}.text(locale);
  if (match_.deals > 1) {
    Words sides;
    for (std::size_t entrant = 0; entrant < deals_won_.size(); ++entrant)
      sides.push_back(fmt::format("{}: {}", side_name(entrant, names), deals_won_[entrant]));
    note += " · " + Message{"septica.play.deals", {{"sides", join(sides, ", ")}}}.text(locale);
  }
  view.update({{"direction", "anticlockwise"}, {"note", note}});
}

}  // namespace liga::games::septica
