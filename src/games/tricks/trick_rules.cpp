#include "tricks/trick_rules.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <map>

#include "liga/core/text.hpp"
#include "liga/core/unicode.hpp"
#include "turns/single_seat_trial.hpp"

namespace liga::games::tricks {
namespace {

// The time that each reply took is how much less its seat had when it was next asked.
class ReplyTimes {
 public:
  explicit ReplyTimes(std::vector<std::vector<Move>> moves) : moves_(std::move(moves)), next_(moves_.size()) {}

  // Of one deal's replies in milliseconds, by their text. Deals must be taken in order.
  std::map<std::string, std::int64_t> of(const JournalPage& page) {
    std::map<std::string, std::int64_t> times;
    for (const JournalStep& step : page.steps) {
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

// One of the moves that end a question. They are counted by the last number on its line.
std::string any_move(const std::string& input, std::size_t chance) {
  const std::vector<std::string_view> words = split(trim(input), ' ');
  std::size_t count = 1;
  while (!parse_integer(words[words.size() - 1 - count])) ++count;
  return std::string(words[words.size() - 1 - chance % count]);
}

}  // namespace

Json TrickRules::ending_of(const Dealer& dealer) const {
  const auto& own = static_cast<const TrickDealer&>(dealer);
  Json fields = {{"tricks", Json::array()}, {"score", own.scores()}};
  for (const Trick& trick : own.tricks())
    fields["tricks"].push_back({{"leader", trick.leader}, {"cards", text_of(trick.cards)}, {"winner", trick.holder}});
  return fields;
}

MatchReport TrickRules::report(std::string_view deals, const Words& names, DealRange range) const {
  return report_up_to(DealRange().last, deals, names, range);
}

// Scores and highlights follow from the cards that were played face up.
MatchReport TrickRules::report_for(std::string_view deals, const Viewer& viewer) const {
  return report_up_to(viewer.last_deal, deals, Words(table().entrants), {1, 0});
}

MatchReport TrickRules::report_up_to(int last, std::string_view deals, const Words& names, DealRange range) const {
  MatchReport report{.curve = {table().entrants, {0}}, .headings = {"Deal", "Outcome", "Tricks, with each reply's ms"}};
  const Words seats = seat_names(names, Locale::en);
  const std::unique_ptr<Dealer> made = dealer();
  const auto& own = static_cast<const TrickDealer&>(*made);
  ReplyTimes reply_times(moves(deals));
  rerun(deals, *made, last, [&](int number, const JournalPage& page, bool is_finished) {
    if (!is_finished) return;
    const std::vector<std::int64_t> scores = own.scores();
    for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) report.curve[entrant].push_back(scores[entrant]);
    highlight(own, number, report.highlights);
    std::map<std::string, std::int64_t> times = reply_times.of(page);
    if (number < range.first || number > range.last) return;
    Words tricks;
    for (const Trick& trick : own.tricks()) {
      Words cards = words_of(trick.cards);
      for (std::string& card : cards) card += times[card] > 0 ? fmt::format("({})", times[card]) : "";
      tricks.push_back(fmt::format("{}: {} >{}", trick.leader, join(cards, " "), trick.holder));
    }
    report.rows.push_back({std::to_string(number), own.summary(seats, Locale::en), join(tricks, " | ")});
  });
  return report;
}

Json TrickRules::scenes(std::string_view deals, const Words& names, DealRange range, Locale locale,
                        const std::optional<Viewer>& viewer) const {
  const std::unique_ptr<Dealer> own = dealer();
  std::vector<std::vector<Move>> timed = moves(deals);
  if (viewer) {
    // A scene has only the cards that were played face up, but a seat is not told the others' clocks.
    range.last = std::min(range.last, viewer->last_deal);
    const TableShape seating = table();
    for (std::size_t seat = 0; seat < timed.size(); ++seat) {
      if (seating.entrant_at[seat] != viewer->entrant) timed[seat].clear();
    }
  }
  ReplyTimes reply_times(std::move(timed));
  Json scenes = Json::array();
  rerun(deals, *own, range.last, [&](int number, const JournalPage& page, bool /*is_finished*/) {
    auto times = reply_times.of(page);
    if (number >= range.first)
      scenes.push_back(
          scene_of(static_cast<const TrickDealer&>(*own), seat_names(names, locale), std::move(times), locale));
  });
  return scenes;
}

std::vector<Message> TrickRules::examine(const Candidate& candidate) const {
  const TableShape seating = table();
  const KeyedShuffler shuffler(Key::from_seed("trial"));
  for (std::size_t seat = 0; seat < seating.entrant_at.size(); ++seat) {
    // Its partner's seat would show nothing new.
    if (seating.entrant_at[seat] != 0 || seat == 2) continue;
    SingleSeatTrial trial(
        start(shuffler, 1), seat_at(seat),
        [turn = std::size_t{0}](Seat, const std::string& input) mutable { return any_move(input, turn += 7919); });
    const TrialAttempt attempt = candidate(trial, seating.time_control, TrialPurpose::trial);
    if (!attempt.fault) continue;
    std::vector<Message> reasons = {
        {"tricks.trial", {{"deal", attempt.fault->deal}, {"seat", static_cast<std::int64_t>(seat)}}},
        attempt.fault->message,
        {"tricks.trial.sent", {{"line", excerpt(attempt.sent, 400)}}}};
    reasons.push_back({attempt.received ? "tricks.trial.received" : "tricks.trial.nothing",
                       {{"line", excerpt(attempt.received.value_or(""))}}});
    reasons.push_back({attempt.fault->kind == FaultKind::illegal_move ? "tricks.hint.legal"
                       : attempt.fault->deal == 1                     ? "tricks.hint.reading"
                                                                      : "tricks.hint.moves"});
    return reasons;
  }
  return {};
}

Json TrickRules::example(Locale locale) const {
  constexpr std::size_t kShownQuestion = 1;
  const KeyedShuffler shuffler(Key::from_seed("example"));
  const std::unique_ptr<Dealer> own = dealer();
  own->begin(deal(shuffler, 1, 1));
  Json example = {{"greeting", trim(own->news[0])}};
  std::vector<std::size_t> asked(kMostSeats);
  for (std::size_t turn = 0; !own->wants_cards(); ++turn) {
    const std::size_t seat = std::countr_zero(own->due().to_ulong());
    std::string question;
    own->ask(seat_at(seat), table().time_control.time, question);
    std::string answer = any_move(question, turn);
    if (seat == 0 && asked[seat] == kShownQuestion) example.update({{"question", trim(question)}, {"answer", answer}});
    if (seat >= 4) example.update({{"first_question", trim(question)}, {"first_answer", answer}});
    ++asked[seat];
    own->answer(seat_at(seat), answer);
    own->advance();
  }
  example["worked"] =
      scene_of(static_cast<const TrickDealer&>(*own), seat_names({"A", "B", "C", "D"}, locale), {}, locale);
  return example;
}

}  // namespace liga::games::tricks
