#include "tricks/trick_dealer.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"

namespace liga::games::tricks {

std::vector<Setting> MatchTerms::definitions(int deals, std::chrono::milliseconds time) {
  const MatchTerms usual;
  return {{"deals", "the deals in a match", deals, 1, 10000},
          {"time_ms", "each process's time for the whole match", time.count(), 1000, 600'000},
          {"win_points", "league points for a win between two", usual.win_points, 0, 1000},
          {"draw_points", "league points for a draw between two", usual.draw_points, 0, 1000}};
}

MatchTerms MatchTerms::from(const Settings& settings) {
  return {static_cast<int>(settings.number("deals")), std::chrono::milliseconds(settings.number("time_ms")),
          settings.number("win_points"), settings.number("draw_points")};
}

void put_list(std::string& out, const Words& words) {
  out += ' ' + std::to_string(words.size());
  for (const std::string& word : words) out.append(1, ' ').append(word);
}

Words words_of(std::span<const Card> cards) {
  Words words;
  words.reserve(cards.size());
  for (const Card card : cards) words.push_back(text_of(card));
  return words;
}

Cards cards_in(const std::vector<Trick>& tricks, std::size_t but) {
  Cards cards;
  for (std::size_t i = 0; i + but < tricks.size(); ++i)
    cards.insert(cards.end(), tricks[i].cards.begin(), tricks[i].cards.end());
  return cards;
}

void TrickDealer::ask(Seat /*seat*/, std::chrono::milliseconds time_left, std::string& out) const {
  out += std::to_string(time_left.count());
  put_situation(out);
  put_list(out, legal_moves());
  out += '\n';
}

std::optional<RuleViolation> TrickDealer::answer(Seat /*seat*/, std::string& line) {
  const Words moves = legal_moves();
  const std::string word = ascii_lower(trim(line));
  const auto card = card_named(word);
  const auto move = std::ranges::find_if(
      moves, [&](const std::string& each) { return ascii_lower(each) == word || (card && each == text_of(*card)); });
  if (move != moves.end()) {
    move_ = line = *move;
    return std::nullopt;
  }
  const bool is_a_move =
      card || word == "stop" ||
      (word.size() > 1 && suit_lettered(word.back()) && parse_integer(word.substr(0, word.size() - 1)));
  return RuleViolation{is_a_move ? FaultKind::illegal_move : FaultKind::bad_reply,
                       {is_a_move             ? "tricks.illegal"
                        : parse_integer(word) ? "tricks.number"
                                              : "tricks.not_a_move",
                        {{"line", excerpt(trim(line))}, {"moves", excerpt(join(moves, " "), 60)}}}};
}

void TrickDealer::forfeit(Seat seat) {
  forfeited_.set(index_of(seat));
  move_ = legal_moves().front();
  is_ended_ = !continues_after_fault() || forfeited_.count() == hands_.size();
}

void TrickDealer::advance() {
  if (is_ended_ || !move_) return;
  make_move(*std::exchange(move_, std::nullopt));
  move_for_forfeited_seats();
}

void TrickDealer::move_for_forfeited_seats() {
  while (is_dealt_ && forfeited_[turn_]) make_move(legal_moves().front());
}

void TrickDealer::start_deal(std::size_t turn) {
  is_dealt_ = true;
  turn_ = turn;
  move_for_forfeited_seats();
}

void TrickDealer::finish_deal() {
  is_dealt_ = false;
  ++finished_;
}

void TrickDealer::play(Card card) {
  std::erase(hands_[turn_], card);
  tricks_.back().cards.push_back(card);
  turn_ = (turn_ + 1) % hands_.size();
}

std::string TrickDealer::side_name(std::size_t entrant, const Words& names) const {
  Words members;
  for (const std::size_t seat : table().seats_of(entrant)) {
    if (seat < hands_.size()) members.push_back(names[seat]);
  }
  return join(members, " + ");
}

Json TrickDealer::view(Seat seat, const Words& names, Locale locale) const {
  const std::size_t own = index_of(seat);
  const std::size_t players = hands_.size();
  const std::vector<std::size_t> entrant_at = table().entrant_at;
  // A seat that holds no cards is not drawn, so it goes by the name of the side that it acts for.
  Words shown_names = names;
  for (std::size_t other = players; other < names.size() && other < entrant_at.size(); ++other)
    shown_names[other] = side_name(entrant_at[other], names);
  const Words moves = due()[own] ? legal_moves() : Words();
  Json view = {{"deal", finished_ + (is_dealt_ ? 1 : 0)},
               {"deals", match_.deals},
               {"summary", summary(shown_names, locale)},
               {"own", Json::array()},
               {"may_stop", std::ranges::count(moves, "stop") != 0}};
  for (const Card card : own < players ? hands_[own] : Cards())
    view["own"].emplace_back(scene_of(card, locale))["legal"] = std::ranges::count(moves, text_of(card)) != 0;

  // A finished trick stays on the table until the next is led.
  const auto shown =
      std::find_if(tricks_.rbegin(), tricks_.rend(), [](const Trick& trick) { return !trick.cards.empty(); });
  for (std::size_t step = 0; step < players; ++step) {
    const std::size_t other = (own + step) % players;
    Cards played;
    for (std::size_t i = 0; shown != tricks_.rend() && i < shown->cards.size(); ++i) {
      if ((shown->leader + i) % players == other) played.push_back(shown->cards[i]);
    }
    const std::string role = step == 0 ? "own" : entrant_at[other] == entrant_at[own] ? "partner" : "opponent";
    view["seats"].push_back({{"spot", step * 4 / players},
                             {"name", names[other]},
                             {"point", Message{std::string("tricks.point.") + compass()[other]}.text(locale)},
                             {"role", Message{"tricks.role." + role}.text(locale)},
                             {"backs", Json(other == own ? 0 : hands_[other].size(), 1)},
                             {"played", scene_of(played, locale)},
                             {"holds", !played.empty() && shown->holder == other},
                             {"due", due().test(other)}});
  }
  add_to_view(view, own, names, locale);
  return view;
}

}  // namespace liga::games::tricks
