#include "tricks/trick_log_format.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <map>

#include "liga/core/text.hpp"

namespace liga::games::tricks {
namespace {

// Works out how long each reply took, from how much less time its seat had when it was next asked.
class ReplyTimes {
 public:
  explicit ReplyTimes(std::vector<std::vector<Move>> moves) : moves_(std::move(moves)), next_(moves_.size()) {}

  // Returns the milliseconds of one deal's replies, by each reply's text. Call it for each deal in order.
  std::map<std::string, std::int64_t> of(const JournalDeal& recorded) {
    std::map<std::string, std::int64_t> times;
    for (const JournalStep& step : recorded.steps) {
      if (step.kind != JournalStep::Kind::answer) continue;
      const std::vector<Move>& own = moves_[index_of(step.seat)];
      const std::size_t next = ++next_[index_of(step.seat)];
      if (next < own.size()) times[step.line] = (step.told - own[next].told).count();
    }
    return times;
  }

 private:
  std::vector<std::vector<Move>> moves_;
  std::vector<std::size_t> next_;
};

Json scene_of(const TrickDealer& dealer, const Words& names, std::map<std::string, std::int64_t> times, Locale locale) {
  const std::size_t players = dealer.hands().size();
  Json scene = {{"summary", dealer.summary(names, locale)}, {"tricks", Json::array()}};
  for (std::size_t seat = 0; seat < players; ++seat) scene["players"].push_back({{"name", names[seat]}});
  for (const Trick& trick : dealer.tricks()) {
    if (trick.cards.empty()) continue;
    std::vector<Json> cells(players, {{"cards", Json::array()}});
    for (std::size_t i = 0; i < trick.cards.size(); ++i) {
      const std::int64_t time = times[text_of(trick.cards[i])];
      cells[(trick.leader + i) % players]["cards"].emplace_back(games::scene_of(trick.cards[i], locale))["ms"] =
          time > 0 ? Json(time) : Json();
    }
    cells[trick.leader]["leads"] = true;
    cells[trick.holder]["holds"] = true;
    scene["tricks"].push_back({{"number", scene["tricks"].size() + 1}, {"cells", cells}});
  }
  return scene;
}

// Returns the cards that each seat still holds. A viewer sees only the backs of the other entrants' cards.
Json unplayed_hands(const TrickDealer& dealer, const DisplayOptions& options) {
  const TableShape table = dealer.table();
  Json hands = Json::array();
  for (std::size_t seat = 0; seat < dealer.hands().size(); ++seat) {
    const Cards& hand = dealer.hands()[seat];
    const bool is_hidden = options.viewer && options.viewer->entrant != table.entrant_at[seat];
    hands.push_back({{"cards", games::scene_of(is_hidden ? Cards() : hand, options.locale)},
                     {"backs", Json(is_hidden ? hand.size() : 0, 1)}});
  }
  return hands;
}

}  // namespace

Json TrickLogFormat::ending_to_json(const Dealer& dealer) const {
  const auto& own = static_cast<const TrickDealer&>(dealer);
  Json fields = {{"tricks", Json::array()}, {"score", own.scores()}};
  for (const Trick& trick : own.tricks())
    fields["tricks"].push_back({{"leader", trick.leader}, {"cards", text_of(trick.cards)}, {"winner", trick.holder}});
  return fields;
}

// Scores and highlights follow from the cards that were played face up, so a viewer sees them up to its last deal.
MatchReport TrickLogFormat::report(std::string_view deals, const DisplayOptions& options) const {
  const std::unique_ptr<Dealer> made = make_dealer_();
  const auto& own = static_cast<const TrickDealer&>(*made);
  MatchReport report{.curve = {own.table().entrants, {0}}, .headings = options.headings({"deal", "outcome", "tricks"})};
  const Words seats = seat_names(options.names);
  const int last = options.viewer ? options.viewer->last_deal : DealRange().last;
  ReplyTimes reply_times(moves(deals));
  for_each_deal(deals, *made, last, [&](int number, const JournalDeal& recorded, bool is_finished) {
    if (!is_finished) return;
    const std::vector<std::int64_t> scores = own.scores();
    for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) report.curve[entrant].push_back(scores[entrant]);
    highlight(own, number, report);
    std::map<std::string, std::int64_t> times = reply_times.of(recorded);
    if (!options.has_row(number)) return;
    Words tricks;
    for (const Trick& trick : own.tricks()) {
      Words cards = words_of(trick.cards);
      for (std::string& card : cards) card += times[card] > 0 ? fmt::format("({})", times[card]) : "";
      tricks.push_back(fmt::format("{}: {} >{}", trick.leader, join(cards, " "), trick.holder));
    }
    report.rows.push_back({std::to_string(number), own.summary(seats, options.locale), join(tricks, " | ")});
  });
  return report;
}

Json TrickLogFormat::scenes(std::string_view deals, const DisplayOptions& options) const {
  const std::unique_ptr<Dealer> made = make_dealer_();
  const auto& own = static_cast<const TrickDealer&>(*made);
  const Words seats = seat_names(options.names);
  std::vector<std::vector<Move>> timed = moves(deals);
  // A scene has only the cards that were played face up, but a viewer must not see the other entrants' clocks.
  for (std::size_t seat = 0; options.viewer && seat < timed.size(); ++seat) {
    if (own.table().entrant_at[seat] != options.viewer->entrant) timed[seat].clear();
  }
  const int last = std::min(options.range.last, options.viewer ? options.viewer->last_deal : DealRange().last);
  ReplyTimes reply_times(std::move(timed));
  Json scenes = Json::array();
  for_each_deal(deals, *made, last, [&](int number, const JournalDeal& recorded, bool is_finished) {
    auto times = reply_times.of(recorded);
    if (number < options.range.first) return;
    Json& scene = scenes.emplace_back(scene_of(own, seats, std::move(times), options.locale));
    if (!is_finished) scene["unplayed"] = {{"columns", own.hands().size()}, {"hands", unplayed_hands(own, options)}};
  });
  return scenes;
}

Json TrickLogFormat::example(Locale locale) const {
  constexpr std::size_t kShownQuestion = 1;
  const std::unique_ptr<Dealer> made = make_dealer_();
  auto& own = static_cast<TrickDealer&>(*made);
  own.begin(own.deal_cards(KeyedShuffler(SecretKey::from_seed("example")), 1, 1));
  Json example = {{"greeting", trim(own.unsent[0])}};
  std::size_t asked = 0;  // The number of questions to the first seat so far.
  for (std::size_t turn = 0; !own.wants_cards(); ++turn) {
    const std::size_t seat = std::countr_zero(own.due().to_ulong());
    std::string question;
    own.ask(seat_at(seat), own.table().time_control.time, question);
    const Words legal = own.legal_moves();
    std::string answer = legal[legal.size() - 1 - turn % legal.size()];
    if (seat == 0 && asked++ == kShownQuestion) example.update({{"question", trim(question)}, {"answer", answer}});
    if (seat >= 4) example.update({{"first_question", trim(question)}, {"first_answer", answer}});
    own.answer(seat_at(seat), answer);
    own.advance();
  }
  example["worked"] = scene_of(own, seat_names({"A", "B", "C", "D"}), {}, locale);
  return example;
}

}  // namespace liga::games::tricks
