#include "turns/turn_rules.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "liga/core/error.hpp"
#include "liga/games/cards.hpp"
#include "liga/model/json.hpp"

namespace liga::games {
namespace {

using std::chrono::milliseconds;

class TurnState final : public State {
 public:
  TurnState(const TurnRules& rules, const Shuffler& shuffler, int leg)
      : rules_(rules),
        shuffler_(shuffler),
        leg_(leg),
        keeps_time_(rules.table().time_control.per == TimeControl::Per::match),
        dealer_(rules.dealer()) {
    deal_on();
  }

  [[nodiscard]] bool over() const override { return dealer_->over(); }
  [[nodiscard]] int deal() const override { return deal_; }
  [[nodiscard]] Seats due() const override { return due_; }

  void tell(Seat seat, milliseconds time_left, std::string& out) override {
    const std::size_t own = index_of(seat);
    out += dealer_->news[own];
    dealer_->news[own].clear();
    if (!due_[own]) return;
    told_[own] = keeps_time_ ? time_left : milliseconds();
    dealer_->ask(seat, time_left, out);
  }

  std::optional<RuleViolation> answer(Seat seat, std::string_view line) override {
    std::string plain(line);
    auto violation = dealer_->answer(seat, plain);
    if (!violation) turn_.push_back({seat, JournalStep::Kind::answer, told_[index_of(seat)], std::move(plain)});
    return violation;
  }

  bool excuse(Seat seat) override {
    if (!dealer_->excuse(seat)) return false;
    turn_.push_back({seat, JournalStep::Kind::missed});
    return true;
  }

  void forfeit(Seat seat) override {
    dealer_->forfeit(seat);
    turn_.push_back({seat, JournalStep::Kind::forfeit});
  }

  void advance() override {
    // Answers of one turn arrive in any order.
    std::ranges::sort(turn_, {}, &JournalStep::seat);
    for (const JournalStep& step : turn_) put_step(journal_, step);
    turn_.clear();
    dealer_->advance();
    deal_on();
  }

  [[nodiscard]] MatchOutcome outcome() const override { return dealer_->outcome(); }
  std::string take_deals() override { return std::move(journal_); }
  [[nodiscard]] Json view(Seat seat, const std::vector<std::string>& names, Locale locale) const override {
    return dealer_->view(seat, names, locale);
  }
  [[nodiscard]] bool is_proper(std::string_view line) const override { return dealer_->is_proper(line); }

 private:
  void deal_on() {
    while (!dealer_->over() && dealer_->wants_cards()) {
      if (after_deal) after_deal();
      const Dealt dealt = rules_.deal(shuffler_, ++deal_, leg_);
      put_dealt(journal_, dealt);
      dealer_->begin(dealt);
    }
    due_ = dealer_->due();
  }

  const TurnRules& rules_;
  const Shuffler& shuffler_;
  int leg_;
  bool keeps_time_;
  std::unique_ptr<Dealer> dealer_;
  int deal_ = 0;
  Seats due_;
  std::array<milliseconds, kMostSeats> told_{};
  std::vector<JournalStep> turn_;
  std::string journal_;
};

// [seat, reply, time left]. The reply is null for one that did not come, and false where the seat faulted.
Json json_of(const JournalStep& step) {
  Json item = {index_of(step.seat), step.kind == JournalStep::Kind::answer   ? Json(step.line)
                                    : step.kind == JournalStep::Kind::missed ? Json()
                                                                             : Json(false)};
  if (step.told != milliseconds()) item.push_back(step.told.count());
  return item;
}

JournalStep step_from(const Json& item) {
  const auto seat = checked_integer(item.at(0));
  const milliseconds told(item.size() > 2 ? checked_integer(item.at(2)) : 0);
  if (seat < 0 || seat >= std::int64_t{kMostSeats} || told.count() < 0 || told > std::chrono::days(1))
    throw Error("a move is a seat, a reply and perhaps a time");
  const Json& reply = item.at(1);
  if (reply.is_string()) return {seat_at(seat), JournalStep::Kind::answer, told, reply.get<std::string>()};
  return {seat_at(seat), reply.is_null() ? JournalStep::Kind::missed : JournalStep::Kind::forfeit};
}

bool take(Dealer& dealer, const JournalStep& step) {
  if (!dealer.due()[index_of(step.seat)]) return false;
  std::string line = step.line;
  if (step.kind == JournalStep::Kind::answer && dealer.answer(step.seat, line)) return false;
  if (step.kind == JournalStep::Kind::missed && !dealer.excuse(step.seat)) return false;
  if (step.kind == JournalStep::Kind::forfeit) dealer.forfeit(step.seat);
  if (dealer.due().none()) dealer.advance();
  return true;
}

}  // namespace

std::unique_ptr<State> TurnRules::start(const Shuffler& shuffler, int leg) const {
  return std::make_unique<TurnState>(*this, shuffler, leg);
}

Dealt TurnRules::dealt_from(Dealt numbers, const Json& cards) {
  for (const Json& text : cards) {
    for (const Card card : cards_named(text.get<std::string>())) numbers.push_back(static_cast<std::uint8_t>(card));
  }
  return numbers;
}

void TurnRules::rerun(std::string_view deals, Dealer& dealer, int last, const Visit& visit) {
  dealer.is_silent = true;
  JournalReader reader(deals);
  JournalPage page;
  for (int number = 1; number <= last && reader.next(page); ++number) {
    if (dealer.over() || !dealer.wants_cards()) throw Damaged();
    dealer.begin(page.dealt);
    for (const JournalStep& step : page.steps) {
      if (!take(dealer, step)) throw Damaged();
    }
    visit(number, page, dealer.outcome().deals == number);
  }
}

void TurnRules::write_deals(std::string_view deals, const Sink& sink) const {
  const std::unique_ptr<Dealer> own = dealer();
  std::string block;
  rerun(deals, *own, DealRange().last, [&](int number, const JournalPage& page, bool is_finished) {
    Json line = {{"type", "deal"}, {"n", number}};
    line.update(fields_of(page.dealt));
    Json& steps = line["moves"] = Json::array();
    for (const JournalStep& step : page.steps) steps.push_back(json_of(step));
    line.update(is_finished ? ending_of(*own) : Json{{"unfinished", true}});
    block += dump(line) + '\n';
    if (block.size() > 64 * kKiB) sink(std::exchange(block, {}));
  });
  if (!block.empty()) sink(block);
}

std::string TurnRules::read_deals(const std::vector<std::string>& lines) const {
  std::string journal;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    try {
      const Json line = parse_json(lines[i]);
      put_dealt(journal, dealt_in(line));
      for (const Json& item : line.at("moves")) put_step(journal, step_from(item));
    } catch (const Json::exception& error) {
      throw BadDeal(static_cast<int>(i) + 1, std::string(json_error_text(error)));
    } catch (const Error& error) {
      throw BadDeal(static_cast<int>(i) + 1, error.what());
    }
  }
  return journal;
}

std::vector<std::vector<Move>> TurnRules::moves(std::string_view deals) const {
  std::vector<std::vector<Move>> moves(table().entrant_at.size());
  JournalReader reader(deals);
  for (JournalPage page; reader.next(page);) {
    for (JournalStep& step : page.steps) {
      if (index_of(step.seat) >= moves.size()) throw Damaged();
      if (step.kind != JournalStep::Kind::forfeit)
        moves[index_of(step.seat)].push_back({step.told, std::move(step.line), step.kind == JournalStep::Kind::missed});
    }
  }
  return moves;
}

}  // namespace liga::games
